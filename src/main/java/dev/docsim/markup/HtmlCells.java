package dev.docsim.markup;

import java.util.HashSet;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jsoup.nodes.Entities;
import org.jsoup.parser.Parser;
import org.jsoup.parser.Tag;

/** Tells HTML in a table's cell from text that only has angle brackets, such as {@code List<String>}. */
final class HtmlCells {
    /** Groups: a closing tag's slash, the name, and the rest. */
    private static final Pattern TAG = Pattern.compile("<(/?)([a-zA-Z][a-zA-Z0-9]*+)(?=[\\s/>])([^<>]*+)>");

    private static final Pattern ATTRIBUTE = Pattern.compile("\\s[\\w:-]++(=[^\\s=]|\\s*+=\\s*+[\"'])");
    private static final Pattern ENTITY =
            Pattern.compile("&(#\\d{1,7}|#[xX]\\p{XDigit}{1,6}|[a-zA-Z][a-zA-Z0-9]{1,31});");
    private static final Pattern LINE_BREAK = Pattern.compile("<(?i:br)\\s*+/?>");

    private static final Pattern OPENING_BRACKET = Pattern.compile("<([a-zA-Z][^\\s/<>]*+)");
    private static final Pattern CLOSING_TAG = Pattern.compile("</([\\w:-]++)");
    private static final Pattern CUSTOM_ELEMENT = Pattern.compile("\\w++[:-][\\w-]++");

    private HtmlCells() {}

    static String textOf(String cell) {
        // Line breaks are often a cell's only tags, and need no parser.
        String rest = cell.indexOf('<') < 0 ? cell : withoutLineBreaks(cell);
        if (rest.indexOf('<') >= 0 && hasElement(rest)) {
            return HtmlText.ofPage(escapeUnknownTags(rest));
        }
        return rest.indexOf('&') < 0
                ? rest
                : ENTITY.matcher(rest)
                        .replaceAll(entity -> Matcher.quoteReplacement(
                                entity.group(1).startsWith("#") || Entities.isNamedEntity(entity.group(1))
                                        ? Parser.unescapeEntities(entity.group(), false)
                                        : entity.group()));
    }

    private static String withoutLineBreaks(String cell) {
        StringBuilder text = new StringBuilder(cell.length());
        Matcher lineBreak = LINE_BREAK.matcher(cell);
        int copied = 0;
        for (int at = cell.indexOf('<'); at >= 0; at = cell.indexOf('<', at + 1)) {
            if (lineBreak.region(at, cell.length()).lookingAt()) {
                text.append(cell.substring(copied, at)).append('\n');
                copied = lineBreak.end();
            }
        }
        return text.append(cell.substring(copied)).toString();
    }

    /** Whether some element that HTML knows is closed, or has attributes. */
    private static boolean hasElement(String cell) {
        Set<String> opened = new HashSet<>();
        for (Matcher tag = TAG.matcher(cell); tag.find(); ) {
            String name = tag.group(2).toLowerCase(Locale.ROOT);
            boolean closing = !tag.group(1).isEmpty();
            if (Tag.isKnownTag(name)
                    && (closing
                            ? opened.contains(name)
                            : tag.group(3).endsWith("/")
                                    || ATTRIBUTE.matcher(tag.group(3)).find())) {
                return true;
            }
            if (!closing) {
                opened.add(name);
            }
        }
        return false;
    }

    /** Escapes what only looks like a tag, such as a type's parameter or a mail address, so that it stays text. */
    static String escapeUnknownTags(String html) {
        Set<String> closed = CLOSING_TAG
                .matcher(html)
                .results()
                .map(tag -> tag.group(1).toLowerCase(Locale.ROOT))
                .collect(Collectors.toSet());
        return OPENING_BRACKET.matcher(html).replaceAll(tag -> {
            String name = tag.group(1).toLowerCase(Locale.ROOT);
            return Tag.isKnownTag(name)
                            || closed.contains(name)
                            || CUSTOM_ELEMENT.matcher(name).matches()
                    ? "$0"
                    : "&lt;$1";
        });
    }
}
