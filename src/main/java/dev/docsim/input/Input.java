package dev.docsim.input;

import dev.docsim.input.document.Document;
import dev.docsim.input.file.InputFiles;
import dev.docsim.input.table.ColumnType;
import dev.docsim.input.table.Table;
import java.util.List;
import java.util.function.Function;
import org.apache.spark.api.java.JavaRDD;
import org.jspecify.annotations.Nullable;

/**
 * Documents or pairs that have been read and cached, in batches.
 *
 * @param typeOf finds the type of one of the columns, until the cache is released
 * @param release frees the cache
 * @param copySource null unless the reader was asked for it
 */
public record Input(
        JavaRDD<List<Document>> batches,
        InputSummary summary,
        Function<String, ColumnType> typeOf,
        Runnable release,
        @Nullable CopySource copySource) {

    /**
     * What a copy of some of the input is made from. It outlives the cache of the documents.
     *
     * @param table has a row for each of the documents, in the same partitions and order. For a folder of documents,
     *     that is the {@code id} and the {@code path}
     */
    public record CopySource(InputFiles files, Table table) {}

    /** For documents that only add to the statistics of the terms, and so need no embedding. */
    public Input forStatistics() {
        return new Input(
                batches.map(batch -> batch.stream()
                        .map(document -> document.withEmbedding(null))
                        .toList()),
                summary,
                typeOf,
                release,
                null);
    }

    /** Both inputs together. */
    public Input and(Input other) {
        return and(other, false);
    }

    /** With {@code sharedIds}, the same id with the same text in both is one document. */
    public Input and(Input other, boolean sharedIds) {
        Runnable releaseBoth = () -> {
            release.run();
            other.release.run();
        };
        return new Input(
                batches.union(other.batches), summary.and(other.summary, sharedIds), typeOf, releaseBoth, null);
    }
}
