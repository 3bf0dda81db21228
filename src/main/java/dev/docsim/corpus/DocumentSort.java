package dev.docsim.corpus;

import dev.docsim.UserError;
import dev.docsim.engine.Iterators;
import dev.docsim.engine.Rdds;
import dev.docsim.engine.Shuffles;
import dev.docsim.input.IdOrder;
import dev.docsim.input.Input;
import dev.docsim.input.document.Document;
import dev.docsim.input.document.DocumentInfo;
import dev.docsim.input.document.ReadFailures;
import dev.docsim.input.file.InputSettings;
import dev.docsim.input.file.Side;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.spark.api.java.JavaRDD;
import org.jspecify.annotations.Nullable;

/**
 * Sorts documents by id, and pairs by row, into partitions of about equal bytes. This one shuffle spreads a single gzip
 * file over all cores, brings repeated ids together, and puts every later result in its published order.
 *
 * <p>Spark's {@code sortByKey} takes 1.4 to 2.4 times as long, as it serializes records one by one. It also
 * balances their number, not their bytes.
 */
public final class DocumentSort implements Serializable {
    /** One document is sampled for this many bytes. */
    private static final int SAMPLE_BYTES = 32 << 10;

    /** Handling a document costs about as much as this many bytes of text. */
    private static final int BYTES_PER_DOCUMENT = 100;

    private static final int MIN_PARTITION_BYTES = 256 << 10;
    private static final int MAX_PARTITION_BYTES = 32 << 20;

    /** Pairs come first, each input's in the order of its rows. Then come the documents of all inputs, by id. */
    private record SortKey(Side pairSide, long pairRow, String id) implements Comparable<SortKey>, Serializable {
        static SortKey of(Document document, IdOrder idOrder) {
            DocumentInfo info = document.info();
            return new SortKey(
                    info.pairRow() > 0 ? info.side() : Side.CORPUS,
                    info.pairRow(),
                    idOrder.getSortKey(info.side(), info.id()));
        }

        @Override
        public int compareTo(SortKey other) {
            if (pairSide != other.pairSide) {
                return pairSide.compareTo(other.pairSide);
            }
            return pairRow == other.pairRow ? Utf8Order.compare(id, other.id) : Long.compare(pairRow, other.pairRow);
        }
    }

    private record KeyedDocument(SortKey key, Document document) {}

    /** A sampled document, and the bytes of input that it represents. */
    private record Sample(SortKey key, long bytes) implements Serializable {}

    /** What a first pass over some of the documents finds. */
    private static final class Statistics implements Serializable {
        private final List<Sample> samples = new ArrayList<>();
        private final ReadFailures failures = new ReadFailures();
        private final Map<Side, Long> bySide = new EnumMap<>(Side.class);
        private long bytes;

        static Statistics of(Iterator<List<Document>> batches, int sampleBytes, IdOrder idOrder) {
            Statistics found = new Statistics();
            long unsampled = 0;
            while (batches.hasNext()) {
                for (Document document : batches.next()) {
                    found.count(document);
                    unsampled += document.size() + BYTES_PER_DOCUMENT;
                    if (unsampled >= sampleBytes) {
                        found.samples.add(new Sample(SortKey.of(document, idOrder), unsampled));
                        unsampled = 0;
                    }
                }
            }
            return found;
        }

        private void count(Document document) {
            if (document.form() == Document.Form.UNREADABLE) {
                failures.add(document.info().location(), document.contentAsText());
            } else if (document.form() != Document.Form.IGNORED) {
                bySide.merge(document.info().side(), 1L, Long::sum);
                bySide.merge(Side.SECOND_TEXT, document.info().pairRow() > 0 ? 1L : 0L, Long::sum);
                bytes += document.size();
            }
        }

        void add(Statistics other) {
            samples.addAll(other.samples);
            failures.addAll(other.failures);
            other.bySide.forEach((side, count) -> bySide.merge(side, count, Long::sum));
            bytes += other.bytes;
        }
    }

    /** The last key of each partition but the last. */
    private final SortKey[] bounds;

    private final IdOrder idOrder;

    private DocumentSort(SortKey[] bounds, IdOrder idOrder) {
        this.idOrder = idOrder;
        this.bounds = bounds;
    }

    /**
     * Sorts the input. Unreadable records that the settings do not allow end the run here, before any analysis.
     *
     * @param partitionBytes null to choose it from the data and the cores
     */
    public static SortedDocuments sort(Input input, InputSettings settings, @Nullable Integer partitionBytes) {
        int sampleBytes = partitionBytes == null ? SAMPLE_BYTES : Math.min(SAMPLE_BYTES, partitionBytes / 4);
        IdOrder idOrder = input.summary().idOrder();
        Statistics all = new Statistics();
        Rdds.collect(input.batches()
                        .mapPartitions(batches -> Iterators.only(Statistics.of(batches, sampleBytes, idOrder))))
                .forEach(all::add);
        all.failures.check(settings);
        SortKey[] bounds = bounds(all.samples, input.batches().context().defaultParallelism(), partitionBytes);
        DocumentSort order = new DocumentSort(bounds, idOrder);
        return new SortedDocuments(input, order, order.apply(input.batches()), all.bySide, all.bytes);
    }

    /** Sorts the input's batches, or the same documents with other content. */
    JavaRDD<List<Document>> apply(JavaRDD<List<Document>> batches) {
        return Shuffles.exchange(batches, partitions(), this::split, this::merge);
    }

    int partitions() {
        return bounds.length + 1;
    }

    int partitionOf(Document document) {
        int found = Arrays.binarySearch(bounds, SortKey.of(document, idOrder));
        return found < 0 ? ~found : found;
    }

    private static SortKey[] bounds(List<Sample> samples, int cores, @Nullable Integer partitionBytes) {
        samples.sort(Comparator.comparing(Sample::key));
        long total = samples.stream().mapToLong(Sample::bytes).sum();
        long tasksPerCore = Math.max(2, 1 + total / MAX_PARTITION_BYTES / cores);
        long partitions = partitionBytes == null
                ? Math.min(tasksPerCore * cores, total / MIN_PARTITION_BYTES)
                : total / partitionBytes;
        Set<SortKey> bounds = new LinkedHashSet<>();
        long bytes = 0;
        for (Sample sample : samples) {
            bytes += sample.bytes();
            if (bytes < total && bytes * partitions >= (bounds.size() + 1) * total) {
                bounds.add(sample.key());
            }
        }
        return bounds.toArray(SortKey[]::new);
    }

    private List<byte @Nullable []> split(List<Document> batch) {
        List<byte @Nullable []> byPartition = Arrays.asList(new byte[partitions()][]);
        batch.stream()
                .collect(Collectors.groupingBy(this::partitionOf))
                .forEach((partition, documents) -> byPartition.set(partition, DocumentCodec.encode(documents)));
        return byPartition;
    }

    private List<Document> merge(Iterator<byte[]> batches) {
        List<Document> unsorted = new ArrayList<>();
        batches.forEachRemaining(batch -> DocumentCodec.decode(batch, unsorted));
        List<Document> documents = unsorted.stream()
                .map(document -> new KeyedDocument(SortKey.of(document, idOrder), document))
                .sorted(Comparator.comparing(KeyedDocument::key)
                        .thenComparing(keyed -> keyed.document().info().side())
                        .thenComparing(keyed -> keyed.document().info().location()))
                .map(KeyedDocument::document)
                .toList();
        for (int i = 1; i < documents.size(); i++) {
            DocumentInfo earlier = documents.get(i - 1).info();
            DocumentInfo later = documents.get(i).info();
            if (earlier.id().equals(later.id())
                    && earlier.side() == later.side()
                    && documents.get(i).form() != Document.Form.UNREADABLE) {
                throw new UserError("The id '" + later.id() + "' is used twice: at " + earlier.location() + " and at "
                        + later.location() + ". Make the ids unique, or name another column with --id-column.");
            }
        }
        return documents.stream().flatMap(document -> document.texts().stream()).toList();
    }
}
