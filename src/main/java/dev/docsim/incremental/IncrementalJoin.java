package dev.docsim.incremental;

import dev.docsim.corpus.Fingerprint;
import dev.docsim.engine.Engine;
import dev.docsim.input.file.Side;
import dev.docsim.join.JoinRequest;
import dev.docsim.join.JoinResult;
import dev.docsim.join.Joiner;
import dev.docsim.kernel.InnerLoops;
import dev.docsim.method.Method;
import dev.docsim.state.StateFiles;
import dev.docsim.state.StateFiles.Kind;
import dev.docsim.vector.WeightedCorpus;
import java.util.Arrays;
import java.util.BitSet;
import java.util.EnumMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.spark.api.java.JavaRDD;
import org.jspecify.annotations.Nullable;

/**
 * Runs a job's join with the help of its last run. It stores longer lists than it publishes, each with a ceiling on all
 * other scores. The next run can then {@linkplain DriftBound prove} most lists, and joins only the rest. The rows are
 * always those of a full join.
 */
public final class IncrementalJoin {
    /** Raise it when the files, the weights or the bound change. */
    private static final int VERSION = 1;

    /** Joining a share of the points against all takes twice that share of a full join, which scores each pair once. */
    private static final double MAX_REJOINED = 0.4;

    /**
     * The bound loosens as the histories grow, and a full join starts them anew. It is due once the lists that could
     * not be proven have cost as much as it does.
     */
    private static final double MAX_DEBT = 0.5;

    private final Engine engine;
    private final Joiner joiner;
    private final WeightedCorpus corpus;
    private final @Nullable StateFiles last;

    /**
     * A join's result.
     *
     * @param proven how many lists were taken over from the last run
     * @param state null if the next run could have no use for it
     */
    public record Outcome(
            JoinResult result, long proven, @Nullable JoinState state) {}

    /** The files are those of the job's {@code last} run, if it has one. */
    public IncrementalJoin(Engine engine, Joiner joiner, WeightedCorpus corpus, @Nullable StateFiles last) {
        this.engine = engine;
        this.joiner = joiner;
        this.corpus = corpus;
        this.last = last;
    }

    /**
     * The request's points must be the corpus's documents.
     *
     * @param vectorsFingerprint covers all settings that a document's vector depends on
     */
    public Outcome run(JoinRequest request, String vectorsFingerprint) {
        Method method = corpus.method();
        // Each weighted column has a scale of its own, and a history holds only one.
        boolean scaledByColumn =
                corpus.counts().hasColumnWeights() && corpus.space().ranking().isLinearInWeights();
        boolean bounded = method.lsa() == null
                && !scaledByColumn
                && Double.isFinite(method.weighting().localGrowth(1));
        // Few shingles are shared, so a full join above a threshold costs less than an update.
        boolean cheap = method.hasHashes() && request instanceof JoinRequest.Pairs;
        Optional<ListRule> rule = bounded && !cheap ? ListRule.of(request) : Optional.empty();
        if (rule.isEmpty()) {
            return new Outcome(joiner.run(request), 0, null);
        }
        JoinSides sides = JoinSides.of(request, rule.get(), joiner.blockSize());
        String fingerprint = new Fingerprint()
                .add("version", VERSION)
                .add("vectors", vectorsFingerprint)
                .add("measure", sides.space().ranking().label())
                .add("top-k", sides.rule().k())
                .add("min-score", sides.rule().minScore())
                .add("id-order", corpus.corpus().input().idOrder().describe())
                .add("symmetric", sides.isSymmetric())
                .toHex();
        Optional<JoinHeader> stored = Optional.ofNullable(last).flatMap(files -> JoinHeader.read(files, fingerprint));
        Membership.Comparison comparison =
                stored.map(JoinHeader::membership).orElse(Membership.EMPTY).compare(corpus.corpus(), last);
        return stored.flatMap(header -> updateIfFilesAreValid(sides, header, comparison))
                .orElseGet(() -> joinAll(request, sides, fingerprint, comparison.membership()));
    }

    private Optional<Outcome> updateIfFilesAreValid(
            JoinSides sides, JoinHeader stored, Membership.Comparison comparison) {
        try {
            return update(sides, stored, comparison);
        } catch (Exception e) {
            // Spark wraps what a task throws, in a checked exception that it does not declare.
            if (ExceptionUtils.indexOfType(e, StateFiles.InvalidFileException.class) < 0) {
                throw e;
            }
            return Optional.empty();
        }
    }

    /** Empty if a full join is the better choice. */
    private Optional<Outcome> update(JoinSides sides, JoinHeader stored, Membership.Comparison comparison) {
        long documents = corpus.counts().documents(Side.INPUT) + corpus.counts().documents(Side.CORPUS);
        long changed = documents - comparison.renumbering().unchanged();
        if (changed > MAX_REJOINED * documents || stored.debt() > MAX_DEBT * documents) {
            return Optional.empty();
        }
        Ordinals ordinals = comparison.membership().ordinals();
        TermHistory.Update terms = stored.terms().update(corpus.model());
        ListUpdate update = new ListUpdate(
                sides,
                engine.broadcast(new Changes(
                        ordinals,
                        comparison.renumbering(),
                        terms.growth(),
                        corpus.model().layout().terms(),
                        last,
                        stored.fileStarts())));
        if (update.rejoined() > MAX_REJOINED * update.lists()) {
            update.release();
            return Optional.empty();
        }
        JavaRDD<Lists> lists = update.finish(engine);
        long debt = stored.debt() + Math.max(0, update.rejoined() - changed);
        JoinHeader header =
                new JoinHeader(stored.fingerprint(), debt, comparison.membership(), terms.history(), Map.of());
        return Optional.of(new Outcome(
                publish(lists, sides.rule(), ordinals, null),
                update.lists() - update.rejoined(),
                new JoinState(header, corpus.corpus(), lists, update.histories(engine))));
    }

    private Outcome joinAll(JoinRequest request, JoinSides sides, String fingerprint, Membership membership) {
        ListRule rule = sides.rule();
        Ordinals ordinals = membership.ordinals();
        JoinResult wide = joiner.run(rule.widen(request));
        JavaRDD<Lists> lists = wide.strips().map(strip -> Lists.of(strip, rule, ordinals));
        TermHistory terms = TermHistory.of(corpus.model());
        double[] noGrowth = new double[terms.least().length];
        Arrays.fill(noGrowth, 1);
        Changes allNew = new Changes(
                ordinals,
                new Renumbering(new BitSet(), new BitSet()),
                noGrowth,
                corpus.model().layout().terms(),
                last,
                Map.of());
        Map<Kind, JavaRDD<VectorHistory>> histories = new EnumMap<>(Kind.class);
        sides.track(engine.broadcast(allNew))
                .forEach((side, blocks) -> histories.put(side, blocks.map(TrackedBlock::tonight)));
        JoinHeader header = new JoinHeader(fingerprint, 0, membership, terms, Map.of());
        return new Outcome(
                publish(lists, rule, ordinals, wide.kernel()),
                0,
                new JoinState(header, corpus.corpus(), lists, histories));
    }

    /** Without a {@code kernel}, it is the one that the executors have. */
    private static JoinResult publish(
            JavaRDD<Lists> lists, ListRule rule, Ordinals ordinals, @Nullable Set<String> kernel) {
        return JoinResult.compute(lists.flatMap(some -> some.publish(
                        rule,
                        ordinals,
                        kernel == null ? Set.of(InnerLoops.fastest().name()) : kernel)
                .iterator()));
    }
}
