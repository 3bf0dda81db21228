package dev.docsim.input.document;

import dev.docsim.input.file.Limits;
import dev.docsim.input.file.ReadErrors;
import dev.docsim.input.file.ReadStatus;
import dev.docsim.input.file.StorageException;
import dev.docsim.markup.HtmlText;
import java.io.IOException;
import java.util.regex.Pattern;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.apache.commons.io.IOUtils;
import org.apache.tika.exception.EncryptedDocumentException;
import org.apache.tika.exception.TikaException;
import org.apache.tika.exception.WriteLimitReachedException;
import org.apache.tika.io.TikaInputStream;
import org.apache.tika.metadata.Metadata;
import org.apache.tika.parser.EmptyParser;
import org.apache.tika.parser.ParseContext;
import org.apache.tika.parser.Parser;
import org.apache.tika.parser.epub.EpubParser;
import org.apache.tika.parser.microsoft.OfficeParser;
import org.apache.tika.parser.microsoft.ooxml.OOXMLParser;
import org.apache.tika.parser.microsoft.rtf.RTFParser;
import org.apache.tika.parser.pdf.PDFParser;
import org.apache.tika.sax.BodyContentHandler;
import org.jspecify.annotations.Nullable;
import org.xml.sax.SAXException;

/** Extracts the text of a PDF, e-book, Office or OpenDocument file, without embedded files or tracked deletions. */
final class OfficeText {
    private static final String PDF = "application/pdf";
    private static final String RTF = "application/rtf";
    private static final Pattern ZIP_TYPE = Pattern.compile("ooxml|openxml|opendocument|zip$");

    private OfficeText() {}

    /** Chooses the parser by the content, since a file named {@code .doc} may be in any of these formats. */
    static Document.ExtractedText read(byte[] file, @Nullable String encoding) throws IOException {
        String type = FileKinds.mediaType(file);
        if (type.equals("text/html")) {
            return Document.readPage(file, encoding).map(HtmlText::ofPage);
        }
        BodyContentHandler body = new BodyContentHandler(Limits.MAX_DOCUMENT_SIZE);
        ParseContext context = new ParseContext();
        context.set(Parser.class, EmptyParser.INSTANCE);
        try (TikaInputStream in = spooled(type.equals(RTF) ? TrackedDeletions.removeFromRtf(file) : file)) {
            parser(type, file).parse(in, body, new Metadata(), context);
        } catch (IOException | SAXException | TikaException | RuntimeException | StackOverflowError e) {
            return Document.ExtractedText.without(ReadStatus.UNREADABLE, describe(e));
        }
        String text = type.equals(PDF) ? Hyphenation.undo(body.toString()) : body.toString();
        return text.isBlank() && type.equals(PDF)
                ? Document.ExtractedText.without(
                        ReadStatus.EMPTY, "the PDF has no text layer; it may be scanned, and need OCR")
                : Document.ExtractedText.of(text);
    }

    /** The parsers need a temporary file. It is written first, so that a full disk is not reported as damage. */
    private static TikaInputStream spooled(byte[] file) {
        TikaInputStream in = TikaInputStream.get(file);
        try {
            in.getPath();
            return in;
        } catch (IOException e) {
            IOUtils.closeQuietly(in);
            throw new StorageException("a document's copy in " + System.getProperty("java.io.tmpdir"), e);
        }
    }

    private static Parser parser(String type, byte[] file) throws IOException {
        if (type.equals(PDF)) {
            BundledFont.install();
            UnpackedSize.checkPdf(file);
            return new PDFParser();
        }
        if (type.equals(RTF)) {
            return new RTFParser();
        }
        if (ZIP_TYPE.matcher(type).find()) {
            UnpackedSize.checkZip(file);
            return zipParser(file);
        }
        if (type.contains("/msword") || type.contains("msoffice") || type.contains("/vnd.ms-")) {
            return new OfficeParser();
        }
        throw new IOException("its content is " + type);
    }

    private static Parser zipParser(byte[] file) throws IOException {
        try (ZipFile zip = ZipFile.builder().setByteArray(file).get()) {
            if (zip.getEntry("META-INF/container.xml") != null) {
                return new EpubParser();
            }
            return zip.getEntry("content.xml") == null
                    ? new OOXMLParser()
                    : TrackedDeletions.createOpenDocumentParser();
        }
    }

    private static String describe(Throwable failure) {
        String damage = ReadErrors.describeDamage(failure);
        if (WriteLimitReachedException.isWriteLimitReached(failure)
                || failure instanceof UnpackedSize.TooLargeException) {
            return Limits.TOO_LARGE;
        }
        return failure instanceof EncryptedDocumentException
                ? "it is protected by a password; save a copy without"
                : "it is not a sound PDF, e-book or office file (" + damage + "); save it again";
    }
}
