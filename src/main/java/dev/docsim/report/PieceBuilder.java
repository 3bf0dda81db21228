package dev.docsim.report;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.docsim.corpus.AnalyzedPart;
import dev.docsim.corpus.PackedInfos;
import dev.docsim.engine.Keys;
import dev.docsim.input.file.Side;
import dev.docsim.input.table.Cell;
import dev.docsim.meaning.Aggregate;
import dev.docsim.measure.Contribution;
import dev.docsim.measure.Scores;
import dev.docsim.method.PairScorer;
import dev.docsim.vector.PartScorer;
import dev.docsim.vector.WeightedCorpus;
import dev.docsim.vector.WeightedPart;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * Makes one partition's pieces: an index, which the page loads at once, and runs of documents, which it loads when it
 * shows one of them. {@code data.js} reads both. Not thread-safe.
 */
final class PieceBuilder {
    private static final int DOCUMENTS_PER_PIECE = 2000;
    private static final int TITLE_LENGTH = 100;
    private static final int CELL_LENGTH = 300;
    private static final int MAX_REASONS = 8;

    private final Settings settings;
    private final WeightedPart part;
    private final AnalyzedPart source;
    private final PackedInfos infos;
    private final @Nullable Entry[] entries;
    private final @Nullable IntFunction<String> fullTexts;
    private final PartScorer texts;
    private @Nullable PairScorer scorer;

    /**
     * What is the same for all partitions.
     *
     * @param showsText false to leave out all that comes from users' texts and columns
     * @param maxTerms for each document's reasons; 0 if the page gives none
     * @param maxLength of a whole text
     */
    record Settings(WeightedCorpus.Model model, boolean showsText, int maxTerms, int maxLength)
            implements Serializable {}

    PieceBuilder(Settings settings, WeightedPart part, List<Entry> own, @Nullable IntFunction<String> fullTexts) {
        this.settings = settings;
        this.part = part;
        this.fullTexts = fullTexts;
        source = part.source();
        infos = part.infos();
        texts = new PartScorer(part, settings.model());
        entries = new Entry[source.size()];
        own.forEach(entry -> entries[entry.position()] = entry);
    }

    /** Of the {@code shown} positions, the list has those that are {@code sampled} and whose entry is listed. */
    List<Piece> build(int[] shown, IntPredicate sampled) throws IOException {
        List<Piece> pieces = new ArrayList<>();
        if (shown.length > 0) {
            pieces.add(Piece.of(source.index(), Piece.INDEX, json -> {
                json.writeStartArray();
                for (int i = 0; i < shown.length; i++) {
                    writeIndexRow(json, shown[i], i / DOCUMENTS_PER_PIECE, sampled.test(shown[i]));
                }
                json.writeEndArray();
            }));
        }
        for (int from = 0; from < shown.length; from += DOCUMENTS_PER_PIECE) {
            int[] some = Arrays.copyOfRange(shown, from, Math.min(shown.length, from + DOCUMENTS_PER_PIECE));
            pieces.add(Piece.of(source.index(), from / DOCUMENTS_PER_PIECE, json -> writeDocuments(json, some)));
        }
        return pieces;
    }

    private void writeIndexRow(JsonGenerator json, int position, int piece, boolean sampled) throws IOException {
        json.writeStartArray();
        json.writeNumber(source.key(position));
        json.writeNumber(piece);
        json.writeNumber(infos.side(position) == Side.INPUT ? 0 : 1);
        json.writeString(infos.id(position));
        String title = settings.showsText() ? infos.title(position) : "";
        json.writeString(title.isBlank() ? StringUtils.abbreviate(snippet(position), "…", TITLE_LENGTH) : title);
        Entry entry = entries[position];
        if (entry != null) {
            json.writeNumber(sampled && entry.listed() ? 1 : 0);
            writeScore(json, entry.score());
            json.writeString(entry.category());
            json.writeNumber(entry.links().count());
            for (Object fact : entry.facts()) {
                json.writeObject(fact);
            }
        }
        json.writeEndArray();
    }

    private String snippet(int position) {
        return settings.showsText() ? source.analyses().snippet(source.rows()[position]) : "";
    }

    private void writeDocuments(JsonGenerator json, int[] positions) throws IOException {
        TermEncoder terms = new TermEncoder(settings.model(), settings.maxTerms());
        json.writeStartObject();
        json.writeArrayFieldStart("documents");
        for (int position : positions) {
            writeDocument(json, position, terms);
        }
        json.writeEndArray();
        json.writeArrayFieldStart("terms");
        for (int term = terms.used().nextSetBit(0);
                term >= 0;
                term = terms.used().nextSetBit(term + 1)) {
            json.writeNumber(term);
            json.writeString(StringUtils.left(settings.model().termKey(term), TITLE_LENGTH));
        }
        json.writeEndArray();
        json.writeEndObject();
    }

    private void writeDocument(JsonGenerator json, int position, TermEncoder terms) throws IOException {
        Entry entry = entries[position];
        Links links = entry == null ? Links.NONE : entry.links();
        json.writeStartArray();
        json.writeNumber(source.key(position));
        json.writeString(
                fullTexts != null && links.size() > 0
                        ? StringUtils.abbreviate(fullTexts.apply(position), "…", settings.maxLength())
                        : snippet(position));
        json.writeString(infos.label(position));
        json.writeStartArray();
        for (String cell : settings.showsText() ? infos.cells(position) : List.<String>of()) {
            json.writeString(StringUtils.abbreviate(Cell.decode(cell).text(), "…", CELL_LENGTH));
        }
        json.writeEndArray();
        json.writeStartArray();
        for (int link = 0; link < links.size(); link++) {
            json.writeStartArray();
            json.writeNumber(links.partner(link));
            for (int measure = 0; measure < links.width(); measure++) {
                writeScore(json, links.score(link, measure));
            }
            json.writeEndArray();
        }
        json.writeEndArray();
        writeReasons(json, position, links, terms);
        json.writeEndArray();
    }

    /** The document's terms, or for a pair that was scored word by word, what that has matched. */
    private void writeReasons(JsonGenerator json, int position, Links links, TermEncoder terms) throws IOException {
        if (settings.maxTerms() == 0) {
            return;
        }
        if (!(settings.model().method().columns().get(0) instanceof Aggregate aggregate)) {
            json.writeBinary(terms.encode(part.vector(position)));
        } else if (links.bestScore() > 0) {
            scorer = scorer == null ? settings.model().scorer() : scorer;
            List<Contribution> all =
                    scorer.explain(aggregate, texts.textAt(position), texts.textAt(Keys.position(links.partner(0))));
            // A correction, such as that for a negation, comes last but may decide.
            String[] matched = IntStream.range(0, all.size())
                    .filter(i -> i < MAX_REASONS || all.get(i).term().startsWith("("))
                    .mapToObj(i -> all.get(i).term())
                    .toArray(String[]::new);
            json.writeArray(matched, 0, matched.length);
        }
    }

    private static void writeScore(JsonGenerator json, int score) throws IOException {
        if (score == Scores.UNDEFINED) {
            json.writeNull();
        } else {
            json.writeNumber(score);
        }
    }
}
