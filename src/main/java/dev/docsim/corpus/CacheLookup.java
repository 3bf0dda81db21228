package dev.docsim.corpus;

import static java.util.Objects.requireNonNull;

import dev.docsim.engine.Iterators;
import dev.docsim.engine.Keys;
import dev.docsim.engine.Rdds;
import dev.docsim.engine.Shuffles;
import dev.docsim.input.document.Document;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.jspecify.annotations.Nullable;

/**
 * Replaces each text that the cache has by a {@link CacheReference}, before the documents are sorted.
 *
 * <p>The input's digests and the cache's meet in a shuffle. So each file of digests is read once, nothing grows with
 * the square of the partitions, and the driver holds none of it.
 */
final class CacheLookup {
    /**
     * A question's longs: the digest's two, the text's {@link Keys key} in the unsorted input, and a likely partition.
     */
    private static final int QUESTION = 4;

    /** An entry's longs: the digest's two, and the cache's partition that has it. */
    private static final int ENTRY = 3;

    /** An answer's longs: the question's key, the digest's two, and the cache's partition. */
    private static final int ANSWER = 4;

    private CacheLookup() {}

    static JavaRDD<List<Document>> withReferences(
            JavaRDD<List<Document>> batches, DocumentSort order, AnalysisCache cache) {
        int stored = cache.partitions();
        JavaRDD<long[]> questions = batches.mapPartitionsWithIndex(
                (partition, own) -> Iterators.only(questions(partition, own, order, stored)), false);
        JavaRDD<long[]> entries = Rdds.distribute(
                        JavaSparkContext.fromSparkContext(batches.context()),
                        IntStream.range(0, stored).boxed().toList())
                .map(partition -> entries(cache.digests(partition), partition));
        JavaRDD<long[]> answers = Rdds.zip(
                Shuffles.byHash(questions, QUESTION, stored),
                Shuffles.byHash(entries, ENTRY, stored),
                CacheLookup::answers);
        return batches.zipPartitions(
                Shuffles.byKey(answers, ANSWER, batches.getNumPartitions()),
                (own, found) -> replace(own, found.next()));
    }

    private static long[] questions(int partition, Iterator<List<Document>> batches, DocumentSort order, int stored) {
        LongArrayList questions = new LongArrayList();
        batches.forEachRemaining(batch -> batch.forEach(document -> {
            // Both runs are sorted by id, so an unchanged text is about as far into the one as into the other.
            long likely = (2L * order.partitionOf(document) + 1) * stored / (2L * order.partitions());
            for (Document text : document.texts()) {
                Digest content = Digest.of(text.content()).forContentOf(text);
                long key = Keys.of(partition, questions.size() / QUESTION);
                questions.addElements(questions.size(), new long[] {content.high(), content.low(), key, likely});
            }
        }));
        return questions.toLongArray();
    }

    private static long[] entries(long[] digests, int partition) {
        return IntStream.range(0, digests.length / 2)
                .mapToObj(i -> LongStream.of(digests[2 * i], digests[2 * i + 1], partition))
                .flatMapToLong(entry -> entry)
                .toArray();
    }

    /** Of the partitions that have copies of a text, it names the likeliest, which the task will read anyway. */
    private static long[] answers(long[] questions, long[] entries) {
        Map<Digest, IntArrayList> partitions = new HashMap<>();
        for (int at = 0; at < entries.length; at += ENTRY) {
            Digest content = new Digest(entries[at], entries[at + 1]);
            partitions.computeIfAbsent(content, first -> new IntArrayList(1)).add((int) entries[at + 2]);
        }
        LongArrayList answers = new LongArrayList();
        for (int at = 0; at < questions.length; at += QUESTION) {
            IntArrayList having = partitions.get(new Digest(questions[at], questions[at + 1]));
            if (having != null) {
                long likely = questions[at + 3];
                int nearest = Collections.min(having, Comparator.comparingLong(each -> Math.abs(each - likely)));
                answers.addElements(
                        answers.size(), new long[] {questions[at + 2], questions[at], questions[at + 1], nearest});
            }
        }
        return answers.toLongArray();
    }

    private static Iterator<List<Document>> replace(Iterator<List<Document>> batches, long[] answers) {
        Int2ObjectOpenHashMap<CacheReference> byPosition = new Int2ObjectOpenHashMap<>(answers.length / ANSWER);
        for (int at = 0; at < answers.length; at += ANSWER) {
            Digest content = new Digest(answers[at + 1], answers[at + 2]);
            byPosition.put(Keys.position(answers[at]), new CacheReference(content, (int) answers[at + 3]));
        }
        AtomicInteger position = new AtomicInteger();
        return Iterators.map(
                batches,
                batch -> batch.stream()
                        .map(document -> {
                            List<@Nullable CacheReference> references = new ArrayList<>(2);
                            document.texts()
                                    .forEach(text -> references.add(byPosition.get(position.getAndIncrement())));
                            return withReferences(document, references);
                        })
                        .toList());
    }

    /** A pair's texts share their form, so it keeps both unless the cache has both. */
    private static Document withReferences(Document document, List<@Nullable CacheReference> references) {
        if (references.contains(null)) {
            return document;
        }
        List<byte[]> texts =
                references.stream().map(each -> requireNonNull(each).toBytes()).toList();
        return new Document(
                document.info(),
                Document.Form.CACHED,
                texts.get(0),
                texts.size() > 1 ? texts.get(1) : document.secondText(),
                null);
    }
}
