package dev.docsim.command.duplicates;

import static java.util.Objects.requireNonNull;

import dev.docsim.Plural;
import dev.docsim.UserError;
import dev.docsim.corpus.Digest;
import dev.docsim.engine.CachedRdd;
import dev.docsim.engine.Iterators;
import dev.docsim.engine.Keys;
import dev.docsim.engine.Rdds;
import dev.docsim.engine.Shuffles;
import dev.docsim.engine.Storage;
import dev.docsim.input.Input;
import dev.docsim.input.InputReader;
import dev.docsim.input.document.Document;
import dev.docsim.input.file.FileVersions;
import dev.docsim.input.file.InputFiles;
import dev.docsim.input.file.InputFormat;
import dev.docsim.input.file.InputPaths;
import dev.docsim.input.file.ReadStatus;
import dev.docsim.input.file.Side;
import dev.docsim.input.table.Row;
import dev.docsim.input.table.Table;
import dev.docsim.option.Options;
import dev.docsim.output.OutputChecks;
import dev.docsim.output.OutputOptions;
import dev.docsim.output.SingleFile;
import dev.docsim.output.format.Format;
import dev.docsim.output.format.ParquetCopy;
import dev.docsim.pipeline.Pipeline;
import dev.docsim.pipeline.ResultBuilder;
import dev.docsim.result.AdditionalFile;
import dev.docsim.vector.WeightedCorpus;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.io.IOException;
import java.util.BitSet;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.hadoop.fs.Path;
import org.apache.spark.api.java.JavaRDD;
import org.jspecify.annotations.Nullable;

/** The file of {@code --kept}: the input's rows that stay, in their order and with all their columns. */
final class CleanedCorpus {
    private static final String GZIP = ".gz";

    private final Pipeline pipeline;
    private final String location;
    private final RowCopier copier;

    /** Null for plain lines. */
    private final @Nullable Format format;

    /** Null unless the input is a table in files, which the copy may read again. */
    private final @Nullable FileVersions versions;

    private final Input input;
    private final Input.CopySource source;

    /** For each of the input's partitions, its documents' {@link #record records}. */
    private final JavaRDD<long[]> ids;

    /** Checks the location, and reads the input. */
    CleanedCorpus(Pipeline pipeline, InputReader reader) throws IOException {
        this.pipeline = pipeline;
        location = pipeline.get(Duplicates.KEPT);
        String name = location.toLowerCase(Locale.ROOT);
        boolean compressed = name.endsWith(GZIP);
        String plain = compressed ? name.substring(0, name.length() - GZIP.length()) : name;
        format = Format.ofFile(plain).orElse(null);
        if ((format == null && !plain.endsWith(".txt"))
                || (compressed && (format == Format.PARQUET || format == Format.XLSX))) {
            throw new UserError(
                    "--kept " + location + " names no format that docsim writes. End it in .parquet or .xlsx, "
                            + "or in .csv, .tsv, .jsonl, .json or .txt, with or without .gz.");
        }
        SingleFile file = checkedFile();
        InputFiles files = pipeline.time(
                "read",
                () -> InputFiles.find(
                        pipeline.engine(), pipeline.get(Duplicates.INPUT), reader.settings(), Side.INPUT));
        versions = files.format() == InputFormat.DOCUMENTS || files.dataset() != null
                ? null
                : new FileVersions(pipeline.engine(), files);
        ParquetCopy parquetCopy = format == Format.PARQUET && files.format() == InputFormat.PARQUET
                ? ParquetCopy.createIfUniform(
                        pipeline.engine().storage(),
                        files.files().stream()
                                .filter(each -> each.skip() == null)
                                .toList())
                : null;
        input = reader.documentsToCopy(files, parquetCopy == null);
        source = requireNonNull(input.copySource());
        copier = new RowCopier(pipeline.engine(), source, file, format, compressed, parquetCopy);
        if (format == null
                && !Set.of(InputFormat.DOCUMENTS, InputFormat.LINES)
                        .contains(source.files().format())) {
            throw new UserError(
                    "--kept " + location + " cannot hold a table's columns. End it in .csv, .jsonl or .parquet.");
        }
        // The other columns are not part of what a job compares with its last run.
        pipeline.dependOnMoreThanInput();
        ids = CachedRdd.now(input.batches()
                        .mapPartitionsWithIndex(
                                (partition, batches) -> Iterators.only(records(partition, batches)), false))
                .rdd();
    }

    private SingleFile checkedFile() throws IOException {
        Storage storage = pipeline.engine().storage();
        Options options = pipeline.options();
        OutputChecks.checkNoOverlap(
                storage, Duplicates.KEPT, location, InputPaths.listForOutput(pipeline.engine(), options, location));
        String output = OutputOptions.location(options);
        if (output != null && OutputChecks.isWithin(storage, location, output)) {
            throw new UserError("--kept " + location + " is --output, or inside it. Choose a file beside it.");
        }
        Path path = Storage.followLinks(storage.locate(location));
        OutputChecks.checkWritable(storage, Duplicates.KEPT, path);
        OutputChecks.checkNotLinked(storage, Duplicates.KEPT, path, options);
        return new SingleFile(pipeline.engine(), path, Duplicates.KEPT, options.get(OutputOptions.OVERWRITE));
    }

    Input input() {
        return input;
    }

    private static long[] records(int partition, Iterator<List<Document>> batches) {
        LongArrayList records = new LongArrayList();
        batches.forEachRemaining(batch -> batch.forEach(document -> {
            // A row that is no document has its place as its id, which a document's id could equal.
            boolean skipped = document.form() == Document.Form.UNREADABLE || document.form() == Document.Form.IGNORED;
            record(skipped ? "" : document.info().id(), Keys.of(partition, records.size() / 3), records);
        }));
        return records.toLongArray();
    }

    /** Adds three longs: the two of the id's digest, and a key. */
    private static void record(String id, long key, LongArrayList records) {
        Digest digest = Digest.of(id);
        records.addElements(records.size(), new long[] {digest.high(), digest.low(), key});
    }

    /** Adds the file and its summary line to {@code result}. The file is written when the result is published. */
    ResultBuilder addTo(ResultBuilder result, JavaRDD<DuplicateGroups> groups, long staying) {
        if (format != null) {
            format.checkRows((double) staying, "End --kept in .csv or .parquet.");
        }
        WeightedCorpus corpus = result.corpus();
        String noun = source.files().format() == InputFormat.DOCUMENTS ? "path" : "row";
        long unreadable = corpus.counts().count(ReadStatus.UNREADABLE);
        return result.withAdditionalFile(() ->
                        pipeline.time("publish", () -> stageIfUnchanged(Rdds.cached(stays(corpus, groups)))))
                .withNotes(List.of("Wrote the " + Plural.of(staying, noun) + " to keep to " + location
                        + (unreadable > 0 ? ", without the unreadable ones." : ".")));
    }

    private AdditionalFile.Staged stageIfUnchanged(JavaRDD<BitSet> stays) throws IOException {
        AdditionalFile.Staged staged = null;
        try {
            staged = copier.stage(select(source.table(), stays));
            checkInputUnchanged();
            return staged;
        } catch (Exception e) {
            if (staged == null) {
                // A changed file is the cause of any failure to parse it again.
                checkInputUnchanged();
            } else {
                staged.close();
            }
            throw e;
        }
    }

    private void checkInputUnchanged() {
        if (versions != null) {
            versions.checkUnchanged();
        }
    }

    /** For each of the input's partitions, the positions of the rows that stay. */
    private JavaRDD<BitSet> stays(WeightedCorpus corpus, JavaRDD<DuplicateGroups> groups) {
        JavaRDD<long[]> staying = Rdds.zip(corpus.corpus().parts(), groups, (part, own) -> {
            LongArrayList records = new LongArrayList();
            part.documents(Side.INPUT)
                    .filter(at -> !own.canGo(part, at))
                    .forEach(at -> record(part.infos().id(at), 0, records));
            return records.toLongArray();
        });
        int reducers = staying.getNumPartitions();
        JavaRDD<long[]> keys =
                Rdds.zip(Shuffles.byHash(ids, 3, reducers), Shuffles.byHash(staying, 3, reducers), (rows, wanted) -> {
                    Set<Digest> digests = IntStream.range(0, wanted.length / 3)
                            .mapToObj(i -> new Digest(wanted[3 * i], wanted[3 * i + 1]))
                            .collect(Collectors.toSet());
                    return IntStream.range(0, rows.length / 3)
                            .filter(i -> digests.contains(new Digest(rows[3 * i], rows[3 * i + 1])))
                            .mapToLong(i -> rows[3 * i + 2])
                            .toArray();
                });
        return Shuffles.byKey(keys, 1, ids.getNumPartitions()).map(Keys::positions);
    }

    private static JavaRDD<List<Row>> select(Table table, JavaRDD<BitSet> stays) {
        return table.rows().zipPartitions(stays, (batches, own) -> {
            BitSet chosen = own.next();
            AtomicInteger position = new AtomicInteger();
            return Iterators.map(
                    batches,
                    batch -> batch.stream()
                            .filter(row -> chosen.get(position.getAndIncrement()))
                            .toList());
        });
    }
}
