package dev.docsim.command.duplicates;

import dev.docsim.corpus.AnalyzedPart;
import dev.docsim.corpus.CopyEvidence;
import dev.docsim.corpus.Digest;
import dev.docsim.engine.Iterators;
import dev.docsim.engine.JavaSerialized;
import dev.docsim.engine.Keys;
import dev.docsim.engine.LazyList;
import dev.docsim.engine.Rdds;
import dev.docsim.kernel.VectorSpace;
import dev.docsim.kernel.WeightVector;
import dev.docsim.measure.Threshold;
import dev.docsim.vector.WeightedCorpus;
import dev.docsim.vector.WeightedPart;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import org.apache.commons.collections4.IteratorUtils;
import org.apache.spark.api.java.JavaRDD;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/**
 * A document that may be in a group. The contenders stand in the order of preference, and a contender's own {@link Keys
 * key} is its partition and index in that order.
 *
 * @param document its key in the corpus
 * @param text equal for identical documents
 * @param stratum its {@link AnalyzedPart#getCopyBlockingKey}
 * @param scored whether it has scores
 * @param wordHashes those of its {@link CopyEvidence}
 */
@SuppressWarnings("ArrayRecordComponent")
record Contender(long document, Digest text, long stratum, boolean scored, WeightVector vector, int[] wordHashes)
        implements Serializable {
    /**
     * A contender's sort key in the order of preference.
     *
     * @param termCount like {@code wordCount}, 0 unless the measure is containment. There the larger document comes
     *     first, so that none is removed in favour of its excerpt
     * @param value of {@code --prefer}
     */
    private record Rank(
            int termCount, int wordCount, @Nullable Object value, long document) implements Serializable {
        static Rank of(WeightedPart part, int position, boolean largestFirst, @Nullable Preference preference) {
            return new Rank(
                    largestFirst ? part.vector(position).values().length : 0,
                    part.source().countEvidenceWords(position),
                    preference == null ? null : preference.valueOf(part.source(), position),
                    part.source().key(position));
        }

        int compareTo(Rank other, @Nullable Preference preference) {
            int bySize = termCount != other.termCount
                    ? Integer.compare(other.termCount, termCount)
                    : Integer.compare(other.wordCount, wordCount);
            int byPreference = bySize != 0 || preference == null ? bySize : preference.compare(value, other.value);
            return byPreference != 0 ? byPreference : Long.compare(document, other.document);
        }
    }

    /** Those that could reach the threshold, and those that have no scores and so can only be identical. */
    static JavaRDD<List<Contender>> of(WeightedCorpus corpus, Threshold threshold, @Nullable Preference preference) {
        VectorSpace space = corpus.space();
        JavaRDD<int[]> positions = Rdds.cached(corpus.parts()
                .map(part -> part.source()
                        .distinctPositions()
                        .filter(part.source()::hasContent)
                        .filter(at -> part.isUndefined(at) || space.canReach(part.vector(at), threshold.minScore()))
                        .toArray()));
        boolean largestFirst = corpus.method().ranksByContainment();
        if (preference == null && !largestFirst) {
            return Rdds.zip(corpus.parts(), positions, (part, own) -> LazyList.of(own.length, i -> of(part, own[i])));
        }
        Comparator<JavaSerialized<Rank>> order = (Comparator<JavaSerialized<Rank>> & Serializable)
                (a, b) -> a.content().compareTo(b.content(), preference);
        return Rdds.cached(corpus.parts()
                .zip(positions)
                .flatMapToPair(pair -> Iterators.map(
                        Arrays.stream(pair._2()).iterator(),
                        at -> new Tuple2<>(
                                new JavaSerialized<>(Rank.of(pair._1(), at, largestFirst, preference)),
                                new JavaSerialized<>(of(pair._1(), at)))))
                .sortByKey(order)
                .map(ranked -> ranked._2().content())
                .mapPartitions(own -> Iterators.only(IteratorUtils.toList(own))));
    }

    private static Contender of(WeightedPart part, int position) {
        return new Contender(
                part.source().key(position),
                textOf(part.source(), position),
                part.source().getCopyBlockingKey(position),
                !part.isUndefined(position),
                part.vector(position),
                part.source().copyEvidence(position).wordHashes());
    }

    /** Equal for identical documents that have the same blocking key. */
    static Digest textOf(AnalyzedPart part, int position) {
        return part.text(position).with(part.getCopyBlockingKey(position));
    }

    /** Equal for contenders with the same vector and words. Null if it has a term that no other has. */
    @Nullable
    Digest copyDigest() {
        if (!scored) {
            return text;
        }
        if (vector.terms().length < vector.values().length) {
            return null;
        }
        ByteBuffer bytes = ByteBuffer.allocate(Integer.BYTES * (1 + 2 * vector.terms().length + wordHashes.length));
        bytes.asIntBuffer().put(wordHashes.length).put(wordHashes).put(vector.terms());
        bytes.position(bytes.capacity() - Float.BYTES * vector.values().length)
                .asFloatBuffer()
                .put(vector.values());
        return Digest.of(bytes.array()).with(stratum);
    }
}
