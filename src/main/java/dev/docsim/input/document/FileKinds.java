package dev.docsim.input.document;

import dev.docsim.input.file.SourceFile;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.apache.tika.Tika;
import org.apache.tika.mime.MimeTypes;
import org.apache.tika.parser.EmptyParser;

/** Detects a file's format. A known extension is trusted, since many plain texts begin like something else. */
public final class FileKinds {
    /** How many bytes at a file's start are used to detect its format. */
    public static final int HEAD_BYTES = 8192;

    private static final Map<Document.Form, Set<String>> EXTENSIONS = Map.of(
            Document.Form.PLAIN_FILE, Set.of("txt", "text", "rst", "log", "csv", "tsv", "json", "jsonl"),
            Document.Form.MARKDOWN_FILE, Set.of("md", "markdown", "mdown", "mkd"),
            Document.Form.HTML_FILE, Set.of("html", "htm"),
            Document.Form.XHTML_FILE, Set.of("xhtml", "xht"),
            Document.Form.MAIL_FILE, Set.of("eml"),
            Document.Form.RICH_FILE,
                    Set.of("pdf", "docx", "docm", "doc", "rtf", "pptx", "ppt", "odt", "odp", "ods", "epub"));

    private static final Set<String> WORKBOOKS = Set.of("xlsx", "xlsm", "xls");

    /** A block of header fields, one of which is MIME-Version, as at the start of a file in a Maildir. */
    private static final Pattern MIME_HEADER =
            Pattern.compile("(?i)(?:(?!MIME-Version:)(?:[!-9;-~]++:|[ \\t]).*+\\R)*+MIME-Version:");

    private FileKinds() {}

    /** The media type by Tika's signatures. They are slow to load, so this is only asked where nothing else decides. */
    public static String mediaType(byte[] content) {
        return new Tika(MimeTypes.getDefaultMimeTypes(), EmptyParser.INSTANCE).detect(content);
    }

    public static Document.Form of(SourceFile file, byte[] head) {
        String extension = file.extension();
        if (head.length == 0) {
            return Document.Form.PLAIN_FILE;
        }
        // Many programs export HTML or plain text under an Excel extension.
        if (WORKBOOKS.contains(extension) && Workbooks.isWorkbook(head)) {
            return Document.Form.WORKBOOK_FILE;
        }
        for (Map.Entry<Document.Form, Set<String>> known : EXTENSIONS.entrySet()) {
            if (known.getValue().contains(extension)) {
                return known.getKey();
            }
        }
        String start = new String(head, StandardCharsets.ISO_8859_1);
        if (MIME_HEADER.matcher(start).lookingAt()) {
            return Document.Form.MAIL_FILE;
        }
        boolean hasUtf16Bom = start.startsWith("\u00FF\u00FE") || start.startsWith("\u00FE\u00FF");
        boolean binary = start.indexOf(0) >= 0 && !hasUtf16Bom;
        boolean mayBeMarkup = StringUtils.indexOfAny(start.stripLeading(), "<%{") == 0;
        return binary || mayBeMarkup ? bySignature(mediaType(head), binary) : Document.Form.PLAIN_FILE;
    }

    private static Document.Form bySignature(String type, boolean binary) {
        return switch (type) {
            case "text/html", "application/xhtml+xml" -> Document.Form.HTML_FILE;
            case "application/pdf",
                    "application/rtf",
                    "application/msword",
                    "application/x-tika-ooxml",
                    "application/epub+zip",
                    "application/vnd.oasis.opendocument.text" -> Document.Form.RICH_FILE;
            case "text/plain" -> Document.Form.PLAIN_FILE;
            default -> binary || type.startsWith("image/") ? Document.Form.IGNORED : Document.Form.PLAIN_FILE;
        };
    }
}
