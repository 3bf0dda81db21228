package dev.docsim.input.document;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.util.regex.Pattern;
import org.apache.tika.exception.TikaException;
import org.apache.tika.io.TikaInputStream;
import org.apache.tika.metadata.Metadata;
import org.apache.tika.parser.ParseContext;
import org.apache.tika.parser.Parser;
import org.apache.tika.parser.ParserDecorator;
import org.apache.tika.parser.odf.OpenDocumentParser;
import org.jsoup.Jsoup;
import org.xml.sax.ContentHandler;
import org.xml.sax.SAXException;

/** Removes the text that an author has deleted with change tracking on, where Tika's parser would return it. */
final class TrackedDeletions {
    /** An RTF group that is marked {@code \deleted} from its start to its end. */
    private static final Pattern DELETED_RTF_GROUP =
            Pattern.compile("(?<!\\\\)\\{(?:\\\\(?!deleted)[a-z]++-?\\d*+\\s*+)*+\\\\deleted(?![a-z0])"
                    + "(?:(?!\\\\deleted0|\\\\plain)(?:\\\\.|[^{}]))*+}");

    private TrackedDeletions() {}

    static byte[] removeFromRtf(byte[] file) {
        return DELETED_RTF_GROUP
                .matcher(new String(file, ISO_8859_1))
                .replaceAll("{}")
                .getBytes(ISO_8859_1);
    }

    /** OpenDocument keeps all deleted text in one element, and the accepted text outside it. */
    static Parser createOpenDocumentParser() {
        OpenDocumentParser parser = new OpenDocumentParser();
        parser.setContentParser(new ParserDecorator(parser.getContentParser()) {
            @Override
            public void parse(TikaInputStream in, ContentHandler handler, Metadata metadata, ParseContext context)
                    throws IOException, SAXException, TikaException {
                try (TikaInputStream accepted = TikaInputStream.get(removeFromContentXml(in.readAllBytes()))) {
                    super.parse(accepted, handler, metadata, context);
                }
            }
        });
        return parser;
    }

    private static byte[] removeFromContentXml(byte[] xml) {
        String text = new String(xml, UTF_8);
        if (!text.contains("tracked-changes")) {
            return xml;
        }
        org.jsoup.nodes.Document content = Jsoup.parse(text, org.jsoup.parser.Parser.xmlParser());
        content.select("*|tracked-changes").remove();
        return content.outerHtml().getBytes(UTF_8);
    }
}
