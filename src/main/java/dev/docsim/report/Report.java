package dev.docsim.report;

import dev.docsim.corpus.AnalyzedPart;
import dev.docsim.corpus.CorpusCounts;
import dev.docsim.engine.BroadcastValue;
import dev.docsim.engine.Engine;
import dev.docsim.engine.Iterators;
import dev.docsim.engine.Keys;
import dev.docsim.engine.Rdds;
import dev.docsim.engine.Storage;
import dev.docsim.engine.TaskCommit;
import dev.docsim.input.InputSummary;
import dev.docsim.input.file.Side;
import dev.docsim.input.table.KeptColumn;
import dev.docsim.text.Term;
import dev.docsim.text.TermKind;
import dev.docsim.vector.VectorLayout;
import dev.docsim.vector.WeightedCorpus;
import dev.docsim.vector.WeightedPart;
import java.io.IOException;
import java.io.Serializable;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;
import org.apache.spark.api.java.JavaRDD;
import org.jspecify.annotations.Nullable;

/**
 * Writes a result's page and its pieces.
 *
 * @param extent null to choose it by the corpus's size
 * @param showsText false to leave out all that comes from users' texts and columns
 */
public record Report(
        WeightedCorpus corpus,
        PageContent content,
        @Nullable Extent extent,
        boolean showsText) {
    private static final String PAGE = "report.html";
    private static final int MAX_FULL = 50_000;
    private static final int SAMPLE_SIZE = 2000;

    /** Up to so many documents, the page holds its pieces, and can be passed on alone. */
    private static final int MAX_INLINE = 1000;

    /** What all documents together may take, in terms and in characters, and one document at most. */
    private static final int TERM_BUDGET = 6_000_000;

    private static final int MAX_TERMS = 1000;
    private static final int MIN_TERMS = 50;
    private static final int TEXT_BUDGET = 30_000_000;
    private static final int MAX_LENGTH = 20_000;

    private static final Set<String> VIEWS_WITHOUT_REASONS = Set.of("duplicates", "explain");

    /** The keys of a sample, and of those that it links to; both ascend. */
    @SuppressWarnings("ArrayRecordComponent")
    private record Selection(long[] sampled, long[] shown) implements Serializable {}

    private record Source(
            WeightedPart part,
            List<Entry> entries,
            @Nullable IntFunction<String> fullTexts) {}

    /** A partition's pieces, and its rows of the heat map, each with its best partner. */
    private record Written(List<Piece> pieces, List<List<Long>> heatRows) implements Serializable {}

    /**
     * The {@code run} is what the page says of the run as a whole. Returns each file's size by its path in the folder.
     */
    public Map<String, Long> write(Engine engine, Path folder, Map<String, Object> run) throws IOException {
        Map<String, Object> data = new HashMap<>(run);
        data.put("figures", content.figures());
        data.put("showsText", showsText);
        data.put("measures", corpus.method().measureNames());
        data.put(
                "dense",
                corpus.model().layout().dense().stream()
                        .map(VectorLayout.Segment::kind)
                        .toList());
        data.put(
                "kinds",
                Stream.of(TermKind.values()).collect(Collectors.toMap(kind -> Term.key(kind, ""), TermKind::toString)));
        InputSummary input = corpus.corpus().input();
        data.put(
                "columns",
                Stream.of(Side.INPUT, input.searched())
                        .map(side -> input.columns(side).stream()
                                .map(KeptColumn::name)
                                .toList())
                        .toList());
        List<Piece> pieces = content.entries() == null
                ? List.of()
                : writePieces(engine, folder, Rdds.cached(content.entries()), data);
        data.put(
                "indexes",
                pieces.stream()
                        .map(Piece::name)
                        .filter(name -> name.contains(Piece.INDEX))
                        .toList());

        byte[] page = Page.render(content.view(), data, pieces);
        engine.storage().publish(new Path(folder, PAGE), page, folder);
        Map<String, Long> sizes = new LinkedHashMap<>(Map.of(PAGE, (long) page.length));
        pieces.stream()
                .filter(piece -> piece.script().length == 0)
                .forEach(piece -> sizes.put(piece.name(), piece.size()));
        return sizes;
    }

    /** Adds what the page must know of them to its {@code data}. */
    private List<Piece> writePieces(
            Engine engine, Path folder, JavaRDD<List<Entry>> entries, Map<String, Object> data) {
        List<Totals> byPart = Rdds.collect(entries.map(Totals::of));
        Totals totals = Totals.sum(byPart);
        CorpusCounts counts = corpus.counts();
        long all = Stream.of(Side.values()).mapToLong(counts::documents).sum();
        boolean full = extent == null
                ? counts.documents(Side.INPUT) <= MAX_FULL && all <= 2 * MAX_FULL
                : extent == Extent.FULL;
        EvenSample sample = EvenSample.of(byPart, full ? totals.listed() : SAMPLE_SIZE);
        Selection selection = full ? null : select(entries, sample);
        long shown = Math.max(1, selection == null ? all : selection.shown().length);
        long linked = Math.max(
                1,
                Math.min(
                        shown,
                        totals.listed() + Arrays.stream(totals.histogram()).sum()));
        boolean hasReasons =
                showsText && !corpus.method().hasHashes() && !VIEWS_WITHOUT_REASONS.contains(content.view());
        PieceBuilder.Settings settings = new PieceBuilder.Settings(
                corpus.model(),
                showsText,
                hasReasons ? (int) Math.max(MIN_TERMS, Math.min(MAX_TERMS, TERM_BUDGET / shown)) : 0,
                (int) Math.max(MAX_LENGTH / 20, Math.min(MAX_LENGTH, TEXT_BUDGET / linked)));
        BroadcastValue<Selection> shared = selection == null ? null : engine.broadcast(selection);
        Storage storage = shown <= MAX_INLINE ? null : engine.storage();
        EvenSample heat = new EvenSample(
                sample.before(),
                content.view().equals(PageContent.NEIGHBORS) ? Math.min(sample.size(), HeatMap.MAX_ROWS) : 0);

        List<Written> written = Rdds.collect(sources(entries).map(source -> {
            List<Piece> pieces = build(source, settings, shared == null ? null : shared.get());
            return new Written(storage == null ? pieces : publish(pieces, storage, folder), heatRows(source, heat));
        }));

        data.put("totals", totals);
        data.put("sampled", selection != null && shown < all);
        if (heat.size() > 0) {
            data.put(
                    "heatMap",
                    heatMap(written.stream()
                            .flatMap(each -> each.heatRows().stream())
                            .toList()));
        }
        return written.stream().flatMap(each -> each.pieces().stream()).toList();
    }

    private static Selection select(JavaRDD<List<Entry>> entries, EvenSample sample) {
        List<long[]> lists = Rdds.collectAll(entries.mapPartitionsWithIndex(
                (partition, only) -> Iterators.map(
                        only,
                        own -> sample.select(partition, own).stream()
                                .map(entry -> LongStream.concat(
                                                LongStream.of(Keys.of(partition, entry.position())),
                                                IntStream.range(0, entry.links().size())
                                                        .mapToLong(entry.links()::partner))
                                        .toArray())
                                .toList()),
                false));
        return new Selection(
                lists.stream().mapToLong(keys -> keys[0]).toArray(),
                lists.stream().flatMapToLong(Arrays::stream).sorted().distinct().toArray());
    }

    private JavaRDD<Source> sources(JavaRDD<List<Entry>> entries) {
        JavaRDD<Source> plain = Rdds.zip(corpus.parts(), entries, (part, own) -> new Source(part, own, null));
        return content.fullTexts() == null || !showsText
                ? plain
                : Rdds.zip(
                        plain,
                        content.fullTexts(),
                        (source, texts) -> new Source(source.part(), source.entries(), texts));
    }

    private static List<Piece> build(Source source, PieceBuilder.Settings settings, @Nullable Selection selection)
            throws IOException {
        AnalyzedPart part = source.part().source();
        int[] shown = IntStream.range(0, part.size())
                .filter(at ->
                        part.status(at).isDocument() && (selection == null || has(selection.shown(), part.key(at))))
                .toArray();
        return new PieceBuilder(settings, source.part(), source.entries(), source.fullTexts())
                .build(shown, at -> selection == null || has(selection.sampled(), part.key(at)));
    }

    private static boolean has(long[] keys, long key) {
        return Arrays.binarySearch(keys, key) >= 0;
    }

    private static List<Piece> publish(List<Piece> pieces, Storage storage, Path folder) throws IOException {
        TaskCommit.authorize();
        for (Piece piece : pieces) {
            storage.publish(new Path(folder, piece.name()), piece.script(), new Path(folder, Piece.FOLDER));
        }
        return pieces.stream().map(Piece::withoutScript).toList();
    }

    /** The heat map's size divides the sample's, so its documents are among those of the sample. */
    private static List<List<Long>> heatRows(Source source, EvenSample heat) {
        AnalyzedPart part = source.part().source();
        return heat.select(part.index(), source.entries()).stream()
                .filter(entry -> entry.links().size() > 0)
                .map(entry -> List.of(part.key(entry.position()), entry.links().partner(0)))
                .toList();
    }

    private HeatMap heatMap(List<List<Long>> rows) {
        int column = corpus.corpus().input().searched() == Side.INPUT ? 0 : 1;
        return HeatMap.of(
                corpus,
                rows.stream().map(row -> row.get(0)).toList(),
                rows.stream().map(row -> row.get(column)).toList());
    }
}
