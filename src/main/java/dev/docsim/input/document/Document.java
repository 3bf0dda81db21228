package dev.docsim.input.document;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.docsim.analyzer.AnalyzerSettings;
import dev.docsim.input.file.ReadErrors;
import dev.docsim.input.file.ReadStatus;
import dev.docsim.input.file.Side;
import dev.docsim.input.file.SkipReason;
import dev.docsim.markup.HtmlText;
import dev.docsim.markup.MarkdownText;
import dev.docsim.markup.Markup;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jsoup.Jsoup;
import org.jspecify.annotations.Nullable;

/**
 * A document, or a pair of texts, as it was found. Files stay bytes until the analysis, which may have their terms
 * from an earlier run.
 *
 * @param secondText a pair's second text; empty for a document
 * @param embedding the vector that the input has for it, or a pair's two end to end; empty if the input has none. Null
 *     if it needs none, even from a model
 */
@SuppressWarnings("ArrayRecordComponent")
public record Document(DocumentInfo info, Form form, byte[] content, byte[] secondText, float @Nullable [] embedding)
        implements Serializable {
    private static final float[] NO_VECTOR = {};
    private static final byte[] NO_TEXT = {};

    /** ASCII's unit separator. Each cell may be HTML or not, so they stay apart until they are read. */
    public static final String CELL_SEPARATOR = "\u001F";

    /** What the content is. */
    public enum Form {
        /** A table's text cells in UTF-8, with {@link #CELL_SEPARATOR} between them. */
        TEXT(0),
        /** The same, with each cell's weight and a separator before it. */
        WEIGHTED_TEXT(0),
        /** A plain text file in any encoding. */
        PLAIN_FILE(1),
        /** A page in any encoding. */
        HTML_FILE(1),
        XHTML_FILE(0),
        MARKDOWN_FILE(0),
        MAIL_FILE(1),
        /** An Excel workbook. */
        WORKBOOK_FILE(1),
        /** A PDF, an e-book, or another Office or OpenDocument file. */
        RICH_FILE(2),
        /** The content is the reason for ignoring it, in UTF-8. */
        IGNORED(0),
        /** The content is the error message, in UTF-8. */
        UNREADABLE(0),
        /** The content says where an earlier run has stored the text's terms. */
        CACHED(0);

        /** Raise it when some content's text changes, so that a job analyzes the documents of this form again. */
        private final int revision;

        Form(int revision) {
            this.revision = revision;
        }

        /** Differs between forms, and between their revisions. */
        public int fingerprint() {
            return name().hashCode() + revision;
        }
    }

    /**
     * A document's text, or the reason why it has none.
     *
     * @param reason empty if there is nothing to say
     * @param attachmentHash of a mail's attachments, in any order; 0 if there are none
     */
    public record ExtractedText(
            ReadStatus status, String text, String reason, DecodingReport decoding, long attachmentHash) {
        /** White space, invisible characters, and the breaks between empty columns. */
        private static final Pattern BLANK =
                Pattern.compile("(?:" + Pattern.quote(Markup.SENTENCE_BREAK) + "|[\\p{Z}\\p{Cc}\\p{Cf}])*+");

        ExtractedText(ReadStatus status, String text, String reason, DecodingReport decoding) {
            this(status, text, reason, decoding, 0);
        }

        public boolean isBlank() {
            return BLANK.matcher(text).matches();
        }

        static ExtractedText of(String text) {
            return new ExtractedText(ReadStatus.OK, text, "", DecodingReport.NONE);
        }

        public ExtractedText map(UnaryOperator<String> extract) {
            return status == ReadStatus.OK
                    ? new ExtractedText(status, extract.apply(text), reason, decoding, attachmentHash)
                    : this;
        }

        static ExtractedText without(ReadStatus status, String reason) {
            return new ExtractedText(status, "", reason, DecodingReport.NONE);
        }
    }

    public static Document of(DocumentInfo info, Form form, byte[] content) {
        return new Document(info, form, content, NO_TEXT, NO_VECTOR);
    }

    public Document withEmbedding(float @Nullable [] vector) {
        return new Document(info, form, content, secondText, vector);
    }

    public static Document of(DocumentInfo info, Form form, String content) {
        return of(info, form, content.getBytes(UTF_8));
    }

    public static Document skipped(DocumentInfo info, SkipReason skip) {
        return of(info, skip.status() == ReadStatus.IGNORED ? Form.IGNORED : Form.UNREADABLE, skip.reason());
    }

    /**
     * This document, or a pair's two texts, with ids such as {@code 12a} and {@code 12b}. The first has the row's
     * cells.
     */
    public List<Document> texts() {
        if (info.pairRow() == 0) {
            return List.of(this);
        }
        DocumentInfo first = new DocumentInfo(
                info.id() + "a",
                info.side(),
                info.pairRow(),
                info.label(),
                info.title(),
                info.cells(),
                info.stratum(),
                info.location(),
                info.decoding());
        float[] both = Objects.requireNonNullElse(embedding, NO_VECTOR);
        return List.of(
                of(first, form, content).withEmbedding(Arrays.copyOf(both, both.length / 2)),
                of(DocumentInfo.of(info.id() + "b", Side.SECOND_TEXT, info.location()), form, secondText)
                        .withEmbedding(Arrays.copyOfRange(both, both.length / 2, both.length)));
    }

    public int size() {
        return content.length + secondText.length + (embedding == null ? 0 : Float.BYTES * embedding.length);
    }

    /** The text that is analyzed under these settings. */
    public ExtractedText read(@Nullable String encoding, AnalyzerSettings settings) {
        return read(encoding, settings.markup()).map(settings.ignored()::removeFrom);
    }

    /** Extracts the text; {@code encoding} is that of plain files, or null to detect it. */
    public ExtractedText read(@Nullable String encoding, Markup markup) {
        try {
            return switch (markup == Markup.NONE && isMarkedUp() ? Form.PLAIN_FILE : form) {
                case TEXT -> ExtractedText.of(textOfCells(contentAsText(), markup));
                case WEIGHTED_TEXT ->
                    ExtractedText.of(weightedCells().stream()
                            .map(cell -> markup.textOf(cell.text()))
                            .collect(Collectors.joining(Markup.SENTENCE_BREAK)));
                case PLAIN_FILE ->
                    markup == Markup.HTML
                            ? readPage(content, encoding).map(HtmlText::ofPage)
                            : Decoding.read(content, encoding, null);
                case HTML_FILE -> readPage(content, encoding).map(HtmlText::ofPage);
                case XHTML_FILE -> readPage(content, encoding).map(HtmlText::ofXhtmlPage);
                case MARKDOWN_FILE -> Decoding.read(content, encoding, null).map(MarkdownText::of);
                case MAIL_FILE -> MailText.read(content, encoding);
                case WORKBOOK_FILE -> ExtractedText.of(Workbooks.text(content));
                case RICH_FILE -> OfficeText.read(content, encoding);
                case CACHED -> throw new AssertionError("A cached text is never read");
                case IGNORED -> ExtractedText.without(ReadStatus.IGNORED, contentAsText());
                case UNREADABLE -> ExtractedText.without(ReadStatus.UNREADABLE, contentAsText());
            };
        } catch (IOException | RuntimeException e) {
            // Parsers report a damaged file with either kind.
            return ExtractedText.without(ReadStatus.UNREADABLE, ReadErrors.describeDamage(e));
        } catch (StackOverflowError e) {
            return ExtractedText.without(ReadStatus.UNREADABLE, "its parts are nested too deeply");
        }
    }

    /** One of a document's text columns. */
    public record WeightedText(float weight, String text) {}

    /** The document of a row's text columns. */
    public static Document of(DocumentInfo info, List<String> cells, List<Float> weights) {
        if (weights.isEmpty()) {
            return of(info, Form.TEXT, cells.size() == 1 ? cells.get(0) : String.join(CELL_SEPARATOR, cells));
        }
        StringJoiner content = new StringJoiner(CELL_SEPARATOR);
        for (int i = 0; i < cells.size(); i++) {
            content.add(weights.get(i).toString()).add(cells.get(i).replace(CELL_SEPARATOR, " "));
        }
        return of(info, Form.WEIGHTED_TEXT, content.toString());
    }

    /** The texts that are analyzed, column by column; empty unless the columns have weights. */
    public List<WeightedText> weightedTexts(AnalyzerSettings settings) {
        return form == Form.WEIGHTED_TEXT
                ? weightedCells().stream()
                        .map(cell -> new WeightedText(cell.weight(), settings.textOf(cell.text())))
                        .toList()
                : List.of();
    }

    private List<WeightedText> weightedCells() {
        String[] fields = contentAsText().split(CELL_SEPARATOR, -1);
        return IntStream.range(0, fields.length / 2)
                .mapToObj(i -> new WeightedText(Float.parseFloat(fields[2 * i]), fields[2 * i + 1]))
                .toList();
    }

    private static String textOfCells(String cells, Markup markup) {
        String[] texts = cells.split(CELL_SEPARATOR, -1);
        Arrays.setAll(texts, i -> markup.textOf(texts[i]));
        // Joining would copy the usual single text.
        return texts.length == 1 ? texts[0] : String.join(Markup.SENTENCE_BREAK, texts);
    }

    private boolean isMarkedUp() {
        return form == Form.HTML_FILE || form == Form.XHTML_FILE || form == Form.MARKDOWN_FILE;
    }

    /** For the forms that are in UTF-8. */
    public String contentAsText() {
        return new String(content, UTF_8);
    }

    /** Decodes a page, whose first few kilobytes may declare its encoding. */
    static ExtractedText readPage(byte[] page, @Nullable String encoding) throws IOException {
        return Decoding.read(
                page,
                encoding,
                Jsoup.parse(new ByteArrayInputStream(page, 0, Math.min(page.length, 5000)), null, "")
                        .charset()
                        .name());
    }
}
