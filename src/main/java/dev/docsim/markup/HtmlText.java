package dev.docsim.markup;

import java.util.stream.Collectors;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;
import org.jsoup.nodes.Node;
import org.jsoup.nodes.TextNode;
import org.jsoup.parser.Parser;
import org.jsoup.parser.Tag;
import org.jsoup.select.NodeVisitor;

/** The text that a page shows, with its blocks as paragraphs. */
public final class HtmlText implements NodeVisitor {
    private static final String NOT_SHOWN = "head, title, script, style, template, noscript, iframe";

    private final StringBuilder text = new StringBuilder();

    private HtmlText() {}

    /** The page's own content. One with an XML declaration is XHTML. */
    public static String ofPage(String html) {
        return html.stripLeading().startsWith("<?xml") ? ofXhtmlPage(html) : ofContent(Jsoup.parse(html));
    }

    /** In XML, {@code <script/>} is closed, where HTML would take the rest of the page for its script. */
    public static String ofXhtmlPage(String xhtml) {
        return ofContent(Jsoup.parse(xhtml, Parser.xmlParser()));
    }

    /** All that is shown, menus and footers included. */
    static String ofFragment(String html) {
        return of(withoutUnshown(Jsoup.parse(html)));
    }

    /** Falls back to the whole page if it has only menus and footers. */
    private static String ofContent(Document page) {
        String whole = of(withoutUnshown(page));
        String content = PageContent.of(page).stream().map(HtmlText::of).collect(Collectors.joining());
        return content.isBlank() ? whole : content;
    }

    private static Document withoutUnshown(Document page) {
        page.select(NOT_SHOWN).remove();
        return page;
    }

    private static String of(Element element) {
        HtmlText visitor = new HtmlText();
        element.traverse(visitor);
        return visitor.text.toString();
    }

    @Override
    public void head(Node node, int depth) {
        if (node instanceof TextNode words) {
            text.append(words.getWholeText());
        } else {
            tail(node, depth);
        }
    }

    @Override
    public void tail(Node node, int depth) {
        if (node instanceof Element element && separatesWords(element)) {
            text.append('\n');
        }
    }

    private static boolean separatesWords(Element element) {
        // The XML parser does not know which of HTML's elements are blocks.
        boolean html = Parser.NamespaceHtml.equals(element.tag().namespace())
                && element.tag().isKnownTag();
        return (html ? element.isBlock() : Tag.valueOf(element.normalName()).isBlock())
                || element.nameIs("br")
                || element.nameIs("option")
                || element.nameIs("button");
    }
}
