package dev.docsim.markup;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.commonmark.Extension;
import org.commonmark.ext.gfm.tables.TablesExtension;
import org.commonmark.parser.Parser;
import org.commonmark.renderer.html.HtmlRenderer;

/** The rendered text of Markdown, preceded by its front matter's title. */
public final class MarkdownText {
    private static final List<Extension> EXTENSIONS = List.of(TablesExtension.create());
    private static final Parser PARSER = Parser.builder().extensions(EXTENSIONS).build();
    private static final HtmlRenderer RENDERER =
            HtmlRenderer.builder().extensions(EXTENSIONS).build();

    /** YAML or TOML between two fences. It has a key before any prose, which tells it from text between two rules. */
    private static final Pattern FRONT_MATTER = Pattern.compile(
            "\\A(---|\\+\\+\\+)\\h*\\R(?=(?:\\h*(?:#.*)?\\R){0,20}(?:[\\w\"'.-]++\\h*[:=]|\\[))(?s:(.*?))^(?:\\1|"
                    + "\\.\\.\\.)\\h*$",
            Pattern.MULTILINE);

    /** The value may go on in indented lines. */
    private static final Pattern TITLE = Pattern.compile("(?im)^[\"']?title[\"']?\\h*[:=](.*(?:\\R\\h+.*){0,20})");

    private MarkdownText() {}

    public static String of(String markdown) {
        Matcher frontMatter = FRONT_MATTER.matcher(markdown);
        if (!frontMatter.lookingAt()) {
            return rendered(markdown);
        }
        Matcher title = TITLE.matcher(frontMatter.group(2));
        return (title.find() ? unquoted(title.group(1).strip()) + Markup.SENTENCE_BREAK : "")
                + rendered(markdown.substring(frontMatter.end()));
    }

    private static String unquoted(String value) {
        return StringUtils.strip(value.replace("''", "'"), "\"'>|-+ \r\n");
    }

    private static String rendered(String markdown) {
        return HtmlText.ofFragment(HtmlCells.escapeUnknownTags(RENDERER.render(PARSER.parse(markdown))));
    }
}
