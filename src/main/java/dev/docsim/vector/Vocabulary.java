package dev.docsim.vector;

import dev.docsim.Plural;
import dev.docsim.UserError;
import dev.docsim.corpus.Corpus;
import dev.docsim.engine.BroadcastValue;
import dev.docsim.engine.Engine;
import dev.docsim.engine.Rdds;
import dev.docsim.engine.Shuffles;
import dev.docsim.method.Method;
import java.io.Serializable;
import java.util.List;
import org.apache.spark.api.java.JavaRDD;

/**
 * The corpus's terms, counted by map-side combining and a reduction.
 *
 * @param all every term, spread over partitions
 * @param shared the IDF table, which has only the terms that documents share: an absent term is unique or too rare
 * @param size V, the number of terms after pruning
 */
public record Vocabulary(JavaRDD<TermTable> all, BroadcastValue<TermTable> shared, long size) {
    /** What a term costs the driver and each executor while the table is built and indexed. */
    public static final int BYTES_PER_TERM = 200;

    /** Keeps the table below Spark's default limit on what the driver collects. */
    private static final int MAX_SHARED_TERMS = 20_000_000;

    private record Sizes(long kept, long shared) implements Serializable {}

    public static Vocabulary count(Engine engine, Corpus corpus, Method method) {
        JavaRDD<TermTable> all = Rdds.cached(reduce(corpus.parts()
                .map(part -> TermTable.count(
                        part.analyses().dictionary(), part.distinctPositions().mapToObj(part::termCounts)))));

        long min = method.minDf();
        long minShared = Math.max(2, min);
        long max = method.maxDocuments(corpus.counts().size().documents());
        List<Sizes> sizes = Rdds.collect(
                all.map(table -> new Sizes(table.countWithin(min, max), table.countWithin(minShared, Long.MAX_VALUE))));
        long size = sizes.stream().mapToLong(Sizes::kept).sum();
        check(size, sizes.stream().mapToLong(Sizes::shared).sum(), method);

        List<TermTable> shared = Rdds.collect(all.map(table -> table.within(minShared, Long.MAX_VALUE)));
        return new Vocabulary(
                all, engine.broadcast(TermTable.merge(shared.iterator()).sorted()), size);
    }

    /** The vocabulary of a table that the driver has. */
    static Vocabulary of(Engine engine, TermTable table, long size) {
        BroadcastValue<TermTable> shared = engine.broadcast(table);
        return new Vocabulary(Rdds.distribute(engine.spark(), List.of(shared)).map(BroadcastValue::get), shared, size);
    }

    /** Adds up the partitions' own tables, after which each term is in one partition. */
    public static JavaRDD<TermTable> reduce(JavaRDD<TermTable> own) {
        int partitions = own.getNumPartitions();
        int reducers = Math.max(
                Math.max(1, partitions / 4), Math.min(partitions, own.context().defaultParallelism()));
        return Shuffles.exchange(own, reducers, table -> table.split(reducers), TermTable::merge);
    }

    /** Refuses a vocabulary that keeps no term, or whose table would be too large to broadcast. */
    public static void check(long kept, long shared, Method method) {
        if (kept == 0 && method.embedding() == null) {
            throw new UserError("--min-df " + method.minDf() + " and --max-df " + method.maxDf()
                    + " leave no term. Lower --min-df or raise --max-df.");
        }
        long max = Math.min(MAX_SHARED_TERMS, Runtime.getRuntime().maxMemory() / 2 / BYTES_PER_TERM);
        if (shared > max) {
            throw new UserError("Documents share " + Plural.of(shared, "term")
                    + ", and with this much memory the IDF table can hold " + Plural.of(max, "term")
                    + ". Raise --min-df above " + Math.max(2, method.minDf()) + ", or give the driver more memory.");
        }
    }
}
