package dev.docsim.state;

import dev.docsim.Plural;
import dev.docsim.UserError;
import dev.docsim.analyzer.Analyzer;
import dev.docsim.analyzer.AnalyzerSettings;
import dev.docsim.corpus.AnalyzedPart;
import dev.docsim.corpus.PackedAnalyses;
import dev.docsim.corpus.PackedInfos;
import dev.docsim.engine.ArrayReader;
import dev.docsim.engine.PackedStrings;
import dev.docsim.engine.Storage;
import dev.docsim.input.InputSummary;
import dev.docsim.input.document.ReadFailures;
import dev.docsim.input.file.Side;
import dev.docsim.input.table.CellType;
import dev.docsim.input.table.KeptColumn;
import dev.docsim.measure.Measure;
import dev.docsim.method.Method;
import dev.docsim.method.MethodOptions;
import dev.docsim.option.Options;
import dev.docsim.output.Manifest;
import dev.docsim.output.StoredResult;
import dev.docsim.state.StateFiles.Kind;
import dev.docsim.vector.FrozenStatistics;
import dev.docsim.vector.LsaBasis;
import dev.docsim.vector.TermTable;
import dev.docsim.vector.Vocabulary;
import dev.docsim.vector.WeightedCorpus;
import dev.docsim.weight.CorpusSize;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.api.java.JavaRDD;
import scala.Tuple2;

/**
 * The documents that a run searched, with its method and statistics, which is all that a query against it needs.
 *
 * @param columns those of the documents' cells that were kept
 * @param notes for whoever searches the run
 */
public record StoredCorpus(Parts parts, List<KeptColumn> columns, FrozenStatistics statistics, List<String> notes) {
    /** In a manifest's {@code state}, the key of the {@link Analyzer#VERSION} that made the run's terms. */
    public static final String ANALYZER_VERSION = "analyzer";

    /** Reads the partitions, on the driver or in a task. */
    public record Parts(StateFiles files, int count) implements Serializable {
        /** A partition's documents as the {@link Side#STORED} side of another corpus, with the chosen cells. */
        public AnalyzedPart read(int partition, int newIndex, int[] cells) {
            ArrayReader documents = require(files, partition, Kind.DOCUMENTS);
            PackedInfos all = new PackedInfos(documents);
            int[] allRows = documents.ints();
            int[] searched = documents.ints();
            int[] rows =
                    Arrays.stream(searched).map(position -> allRows[position]).toArray();
            PackedAnalyses analyses = new PackedAnalyses(require(files, partition, Kind.TERMS));
            return new AnalyzedPart(
                    newIndex,
                    all.asStored(searched, cells),
                    analyses,
                    rows,
                    new BitSet(),
                    0,
                    new ReadFailures(),
                    List.of());
        }
    }

    /**
     * Writes what {@link StoredTerms} lacks. Returns the files' names and sizes.
     *
     * @param searched for each partition, the positions of the documents that may be neighbours
     */
    public static List<Tuple2<String, Long>> write(StateFiles files, WeightedCorpus corpus, JavaRDD<int[]> searched)
            throws IOException {
        List<Tuple2<String, Long>> written = new ArrayList<>(files.writeEach(
                        Kind.DOCUMENTS, corpus.corpus().parts().zip(searched).map(pair -> out -> {
                            pair._1().infos().write(out);
                            out.write(pair._1().rows());
                            out.write(pair._2());
                        }))
                .union(files.writeEach(
                        Kind.VOCABULARY, corpus.vocabulary().all().map(table -> table::write)))
                .collect());
        WeightedCorpus.Model model = corpus.model();
        AnalyzerSettings analysis = model.method().analysis();
        written.add(files.write(0, Kind.MODEL, out -> {
            // The user's stop list may have changed by the time of a query, or be on another machine.
            PackedStrings.of(new TreeSet<>(analysis.stopWords().listFor(analysis.language())))
                    .write(out);
            InputSummary input = corpus.corpus().input();
            PackedStrings.of(input.columns(input.searched()).stream()
                            .map(column -> column.type().encode() + " " + column.name())
                            .toList())
                    .write(out);
            out.write(new long[] {
                model.size().documents(), model.size().length(), corpus.counts().embeddingSize()
            });
            if (model.topics() != null) {
                model.topics().get().write(out);
            }
        }));
        return written;
    }

    /** Whether a query could be answered from this corpus, once it is stored. */
    public static boolean isSearchable(WeightedCorpus corpus) {
        Method method = corpus.method();
        return (method.lsa() == null || corpus.model().topics() != null)
                && method.columns().get(0) instanceof Measure;
    }

    /** The method options that a run records. */
    public static Map<String, String> methodOptions(Manifest manifest) {
        Map<String, String> options = new HashMap<>(manifest.options());
        options.keySet().removeIf(name -> Options.find(MethodOptions.ALL, name).isEmpty());
        return options;
    }

    /** Refuses a run that has stored no terms, or whose terms would take more than {@code maxBytes} of heap. */
    public static StoredCorpus open(StoredResult result, long maxBytes) {
        Manifest manifest = result.manifest();
        String folder = Storage.display(result.folder());
        if (manifest.state().isEmpty()) {
            throw new UserError(folder + " has no stored terms. Name the output of a job, which 'docsim run' writes.");
        }
        if (StateFiles.count(manifest, Kind.MODEL) == 0) {
            throw new UserError(folder + " has no terms that this docsim can search. "
                    + "Run a neighbors job over the documents, with this version.");
        }
        StateFiles files = StateFiles.of(result.storage(), result.folder(), manifest);
        int vocabularyFileCount = StateFiles.count(manifest, Kind.VOCABULARY);
        ArrayReader model = require(files, 0, Kind.MODEL);
        List<String> stopWords = List.of(PackedStrings.read(model).toArray());
        Method named = Method.of(Options.of(MethodOptions.ALL, methodOptions(manifest)), path -> stopWords);
        boolean hasTermTexts = IntStream.range(0, vocabularyFileCount)
                .anyMatch(file ->
                        TermTable.read(require(files, file, Kind.VOCABULARY)).size() > 0);
        Method method = hasTermTexts ? named : named.withoutTermTexts();
        if (!method.hasHashes() && manifest.count("vocabulary") * Vocabulary.BYTES_PER_TERM > maxBytes) {
            throw tooLarge(result, maxBytes);
        }
        List<KeptColumn> columns = Stream.of(PackedStrings.read(model).toArray())
                .map(column -> column.split(" ", 2))
                .map(typeAndName -> new KeptColumn(typeAndName[1], CellType.decode(typeAndName[0])))
                .toList();
        long[] size = model.longs();
        TermTable table = TermTable.merge(IntStream.range(0, vocabularyFileCount)
                .mapToObj(file ->
                        TermTable.read(require(files, file, Kind.VOCABULARY)).within(method.minDf(), Long.MAX_VALUE))
                .iterator());
        LsaBasis topics = method.lsa() == null ? null : LsaBasis.read(model);
        return new StoredCorpus(
                new Parts(files, StateFiles.count(manifest, Kind.DOCUMENTS)),
                columns,
                new FrozenStatistics(method, new CorpusSize(size[0], size[1]), table.sorted(), topics, (int) size[2]),
                describeAnalyzerChange(manifest, folder));
    }

    private static List<String> describeAnalyzerChange(Manifest manifest, String runDirectory) {
        return Integer.toString(Analyzer.VERSION).equals(manifest.state().get(ANALYZER_VERSION))
                ? List.of()
                : List.of("The analyzer has changed since " + manifest.generator() + " wrote " + runDirectory
                        + ", so some texts have other terms now. Scores may differ until the job has run again.");
    }

    public static UserError tooLarge(StoredResult result, long maxBytes) {
        return new UserError(Storage.display(result.folder()) + " needs more than the " + Plural.number(maxBytes / 1e6)
                + " MB that it may take of this heap. Give Java more memory.");
    }

    private static ArrayReader require(StateFiles files, int partition, Kind kind) {
        try {
            return files.read(partition, kind);
        } catch (StateFiles.InvalidFileException e) {
            throw new UserError(e.getMessage() + " Restore it, or run the job again with --force.");
        }
    }
}
