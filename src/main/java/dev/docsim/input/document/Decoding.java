package dev.docsim.input.document;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.docsim.input.file.ReadStatus;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CodingErrorAction;
import java.nio.charset.StandardCharsets;
import java.util.Objects;
import org.apache.commons.io.ByteOrderMark;
import org.jspecify.annotations.Nullable;
import org.mozilla.universalchardet.UniversalDetector;

/**
 * How a file's bytes become text. Undecodable bytes become a marker character that no valid text has. If the user
 * stated the encoding, a marker is an error with a location. Otherwise it is counted, and becomes U+FFFD.
 *
 * @param origin whether the user stated the encoding, the file declared it, or it was detected
 */
public record Decoding(Charset charset, Origin origin) {
    /** The marker: half a surrogate pair, which no decoder yields alone. */
    private static final char UNDECODABLE = '\uDFFF';

    private static final Charset WINDOWS_1252 = Charset.forName("windows-1252");

    enum Origin {
        STATED,
        DECLARED,
        DETECTED
    }

    /** Opens some bytes from their start. */
    public interface Bytes {
        InputStream open() throws IOException;
    }

    /** The stated encoding, or else the detected one. */
    public static Decoding of(Bytes bytes, @Nullable String stated) throws IOException {
        if (stated != null) {
            return new Decoding(Charset.forName(stated), Origin.STATED);
        }
        String detected;
        try (InputStream in = bytes.open()) {
            detected = Objects.requireNonNullElse(UniversalDetector.detectCharset(in), WINDOWS_1252.name());
        }
        // The detector takes some ASCII for a charset that Java lacks, UTF-8 with a lone "§" for Thai, and UTF-8 with
        // one stray byte for anything.
        boolean utf8 = detected.equals("US-ASCII") || (!detected.matches("(UTF|ISO-2022)-.*") && isMostlyUtf8(bytes));
        return new Decoding(
                utf8 || !Charset.isSupported(detected) ? UTF_8 : Charset.forName(detected), Origin.DETECTED);
    }

    /** For bytes that {@link #of} has already found to be UTF-8. */
    public static Decoding ofUtf8(@Nullable String stated) {
        return new Decoding(UTF_8, stated == null ? Origin.DETECTED : Origin.STATED);
    }

    private static boolean isMostlyUtf8(Bytes bytes) throws IOException {
        long validMinusInvalid = 0;
        char[] buffer = new char[8192];
        try (Reader text = new InputStreamReader(bytes.open(), UTF_8)) {
            for (int count = text.read(buffer); count >= 0; count = text.read(buffer)) {
                for (int i = 0; i < count; i++) {
                    validMinusInvalid += buffer[i] == '\uFFFD' ? -1 : buffer[i] < 0x80 ? 0 : 1;
                }
            }
        }
        return validMinusInvalid >= 0;
    }

    /** A declared encoding overrides a detected one, except Unicode: a converted file keeps its old declaration. */
    private Decoding orDeclared(@Nullable String name) {
        boolean certain = origin == Origin.STATED || charset.name().startsWith("UTF-");
        Charset declared = name == null ? null : org.apache.james.mime4j.util.CharsetUtil.lookup(name);
        if (certain || declared == null || declared.name().matches("US-ASCII|UTF-.*")) {
            return this;
        }
        // As in browsers: what is declared as Latin-1 often has Windows' quotes and dashes.
        return new Decoding(declared.equals(StandardCharsets.ISO_8859_1) ? WINDOWS_1252 : declared, Origin.DECLARED);
    }

    public Reader reader(Bytes bytes) throws IOException {
        return new InputStreamReader(bytes.open(), decoder());
    }

    private CharsetDecoder decoder() {
        return charset.newDecoder()
                .onMalformedInput(CodingErrorAction.REPLACE)
                .onUnmappableCharacter(CodingErrorAction.REPLACE)
                .replaceWith(String.valueOf(UNDECODABLE));
    }

    public static String withoutByteOrderMark(String text) {
        return !text.isEmpty() && text.charAt(0) == ByteOrderMark.UTF_BOM ? text.substring(1) : text;
    }

    /** What is wrong with decoded text, if anything. */
    @Nullable
    public String fault(String text) {
        if (origin == Origin.STATED && undecodable(text) > 0) {
            return "it is not valid " + charset + "; name its encoding with --encoding, or leave that out";
        }
        // Text may hold a stray NUL, but UTF-16 read as bytes has one beside every space and Latin letter.
        boolean fullOfNuls =
                text.indexOf(0) >= 0 && text.chars().filter(c -> c == 0).count() > Math.max(2, text.length() / 10);
        return fullOfNuls ? "it is full of NUL bytes; if it is UTF-16, add --encoding UTF-16LE or UTF-16BE" : null;
    }

    /** Counts the markers, by code point so that the second half of a valid surrogate pair is not counted. */
    public static int undecodable(String text) {
        return text.indexOf(UNDECODABLE) < 0
                ? 0
                : (int) text.codePoints().filter(c -> c == UNDECODABLE).count();
    }

    public static String withReplacements(String text) {
        int[] codePoints =
                text.codePoints().map(c -> c == UNDECODABLE ? '\uFFFD' : c).toArray();
        return new String(codePoints, 0, codePoints.length);
    }

    /** The encoding if it is a guess, otherwise empty. Detected Unicode counts as certain. */
    public String guessedEncoding() {
        return origin == Origin.DETECTED && !charset.name().startsWith("UTF-") ? charset.name() : "";
    }

    /** Decodes a whole file, which may have {@code declared} its own encoding. */
    static Document.ExtractedText read(byte[] file, @Nullable String stated, @Nullable String declared)
            throws IOException {
        Decoding decoding = of(() -> new ByteArrayInputStream(file), stated).orDeclared(declared);
        String text = withoutByteOrderMark(
                decoding.decoder().decode(ByteBuffer.wrap(file)).toString());
        String fault = decoding.fault(text);
        if (fault != null) {
            return Document.ExtractedText.without(ReadStatus.UNREADABLE, fault);
        }
        int undecodable = undecodable(text);
        DecodingReport report = new DecodingReport(decoding.guessedEncoding(), undecodable);
        return new Document.ExtractedText(ReadStatus.OK, undecodable == 0 ? text : withReplacements(text), "", report);
    }
}
