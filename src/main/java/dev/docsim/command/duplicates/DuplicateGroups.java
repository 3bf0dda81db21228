package dev.docsim.command.duplicates;

import static java.util.Objects.requireNonNullElse;

import dev.docsim.corpus.AnalyzedPart;
import dev.docsim.corpus.Digest;
import dev.docsim.corpus.EqualDigests;
import dev.docsim.engine.CachedRdd;
import dev.docsim.engine.KeyLookup;
import dev.docsim.engine.Keys;
import dev.docsim.engine.Rdds;
import dev.docsim.engine.Shuffles;
import dev.docsim.join.Strip;
import dev.docsim.kernel.ScoredPairs;
import dev.docsim.measure.Scores;
import dev.docsim.measure.Threshold;
import dev.docsim.pipeline.Pipeline;
import dev.docsim.vector.WeightedCorpus;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.ints.Int2LongOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.spark.api.java.JavaRDD;
import org.jspecify.annotations.Nullable;

/**
 * The documents of one partition that are in a group of near-copies. Every member reaches the threshold with its
 * group's representative, or is identical to it.
 *
 * @param representatives for each member's position, its representative's key
 * @param scores for each member's position, its score with that representative
 * @param identical the positions of the members that have their representative's text
 */
public record DuplicateGroups(Int2LongOpenHashMap representatives, Int2IntOpenHashMap scores, BitSet identical)
        implements Serializable {
    /** A member is four longs: its key, its representative's, their score, and 1 if they are identical. */
    static final int WIDTH = 4;

    /** One partition of the contenders: those that have joined a representative, and those that have equal vectors. */
    private record Placed(Map<Integer, Claims.Membership> members, EqualDigests copies) implements Serializable {}

    /** A member, by its key in the corpus, and its representative by its key among the contenders. */
    private record Member(long document, Digest text, Claims.Membership membership) implements Serializable {}

    private record Representative(long document, Digest text) implements Serializable {}

    /**
     * Groups a corpus, so that a representative is a member too. Gives one element for each partition, cached.
     *
     * <p>In the order of preference, a document joins the earliest representative that it is close to, and otherwise
     * becomes one. So no chain forms. Of equal vectors only the first is compared; the others follow it into its group.
     *
     * @param preference null for the order of the ids
     */
    public static JavaRDD<DuplicateGroups> find(
            Pipeline pipeline, WeightedCorpus corpus, Threshold threshold, @Nullable Preference preference) {
        JavaRDD<List<Contender>> contenders = pipeline.time("group", () -> Contender.of(corpus, threshold, preference));
        JavaRDD<EqualDigests> copies = EqualDigests.of(
                contenders, List::size, (own, index) -> own.get(index).copyDigest());
        List<BitSet> compared = pipeline.time(
                "group",
                () -> Rdds.collect(Rdds.zip(
                        contenders,
                        copies,
                        (own, equal) -> IntStream.range(0, own.size())
                                .filter(index -> !equal.later().get(index)
                                        && own.get(index).scored())
                                .collect(BitSet::new, BitSet::set, BitSet::or))));
        JavaRDD<long[]> claims =
                new Grouping(pipeline, corpus.space().forRanking(), threshold, contenders, compared).claims();
        JavaRDD<Placed> placed = Rdds.cached(Rdds.zip(
                Shuffles.byKey(claims, Claims.WIDTH, contenders.getNumPartitions()),
                copies,
                (own, equal) -> new Placed(Claims.earliest(own), equal)));
        JavaRDD<List<Member>> members = Rdds.cached(Rdds.zip(
                KeyLookup.of(
                        placed,
                        own -> own.copies().firstKeys().values().toLongArray(),
                        placed,
                        own -> indices -> Arrays.stream(indices)
                                .mapToObj(own.members()::get)
                                .toArray(Claims.Membership[]::new),
                        1),
                contenders,
                DuplicateGroups::withLaterCopies));
        JavaRDD<long[]> rows = KeyLookup.of(
                        members,
                        own -> own.stream()
                                .mapToLong(member -> member.membership().representative())
                                .toArray(),
                        contenders,
                        own -> indices -> Arrays.stream(indices)
                                .mapToObj(own::get)
                                .map(each -> new Representative(each.document(), each.text()))
                                .toArray(Representative[]::new),
                        1)
                .map(DuplicateGroups::withRepresentatives);
        return pipeline.time("group", () -> of(rows, corpus));
    }

    /** A later copy joins the group of the first, which is its representative if it is in no other group. */
    private static List<Member> withLaterCopies(
            KeyLookup<Placed, Claims.Membership[]> found, List<Contender> contenders) {
        Placed own = found.batch();
        Map<Integer, Claims.Membership> all = new HashMap<>(own.members());
        own.copies().later().stream().forEach(index -> {
            long first = own.copies().firstKeys().get(index);
            Claims.Membership ofFirst =
                    found.get(first).table()[found.get(first).row()];
            all.put(index, requireNonNullElse(ofFirst, new Claims.Membership(first, Scores.ONE)));
        });
        List<Member> members = new ArrayList<>();
        all.forEach((index, membership) -> {
            Contender contender = contenders.get(index);
            members.add(new Member(contender.document(), contender.text(), membership));
        });
        return members;
    }

    private static long[] withRepresentatives(KeyLookup<List<Member>, Representative[]> found) {
        LongArrayList rows = new LongArrayList();
        LongOpenHashSet listed = new LongOpenHashSet();
        for (Member member : found.batch()) {
            KeyLookup.Found<Representative[]> place =
                    found.get(member.membership().representative());
            Representative first = place.table()[place.row()];
            int identical = member.text().equals(first.text()) ? 1 : 0;
            rows.addElements(rows.size(), new long[] {
                member.document(), first.document(), member.membership().score(), identical
            });
            if (listed.add(first.document())) {
                rows.addElements(rows.size(), new long[] {first.document(), first.document(), Scores.ONE, 1});
            }
        }
        return rows.toLongArray();
    }

    /** Brings members of {@link #WIDTH} longs to the corpus's partitions, and caches them. */
    static JavaRDD<DuplicateGroups> of(JavaRDD<long[]> members, WeightedCorpus corpus) {
        return CachedRdd.now(Shuffles.byKey(members, WIDTH, corpus.parts().getNumPartitions())
                        .map(own -> {
                            DuplicateGroups groups = new DuplicateGroups(
                                    new Int2LongOpenHashMap(), new Int2IntOpenHashMap(), new BitSet());
                            for (int at = 0; at < own.length; at += WIDTH) {
                                groups.representatives.put(Keys.position(own[at]), own[at + 1]);
                                groups.scores.put(Keys.position(own[at]), (int) own[at + 2]);
                                groups.identical.set(Keys.position(own[at]), own[at + 3] == 1);
                            }
                            return groups;
                        }))
                .rdd();
    }

    /** Whether the document is a copy of another, which stays in its place. */
    boolean canGo(AnalyzedPart part, int position) {
        return representatives.getOrDefault(position, part.key(position)) != part.key(position);
    }

    /** The members in order, each paired with its representative. The second score is 1 if they are identical. */
    Strip toStrip(AnalyzedPart part) {
        int[] positions = representatives.keySet().intStream().sorted().toArray();
        int[] starts = IntStream.rangeClosed(0, positions.length).toArray();
        int[][] columns = {
            Arrays.stream(positions).map(scores::get).toArray(),
            Arrays.stream(positions)
                    .map(position -> identical.get(position) ? 1 : 0)
                    .toArray()
        };
        long[] members = Arrays.stream(positions).mapToLong(part::key).toArray();
        long[] partners =
                Arrays.stream(positions).mapToLong(representatives::get).toArray();
        return new Strip(
                members, new ScoredPairs(starts, Arrays.copyOf(starts, members.length), columns), partners, Set.of());
    }
}
