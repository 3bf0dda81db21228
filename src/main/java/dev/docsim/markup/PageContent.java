package dev.docsim.markup;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;

/** Finds a page's own content, apart from what its site puts on every page. */
final class PageContent {
    private static final String MAIN = "main, [role=main]";

    private static final String SITE_PARTS = "nav, aside, footer, dialog, [hidden], "
            + "[role~=^(navigation|banner|contentinfo|complementary|search|dialog|alertdialog|menu|menubar)$]";

    /** The same parts, by the ids and classes that pages used before HTML had elements for them. */
    private static final Pattern SITE_PART_NAME = Pattern.compile(
            "(?i)((site|page|main|top|global)[-_]?)?(nav|navbar|navigation|breadcrumbs?|masthead|sidebar|footer)"
                    + "|(site|global)[-_]?header|cookies?[-_]?(banner|bar|consent|notice)");

    /** Names that content has too, such as a restaurant's menu. They count only for a list of links. */
    private static final Pattern LINK_LIST_NAME = Pattern.compile("(?i)((main|top)[-_]?)?(menu|header|banner)");

    private PageContent() {}

    /** Removes the site's parts from the page, and returns the elements that hold the content. */
    static List<Element> of(Document page) {
        page.select(SITE_PARTS).stream()
                .filter(part -> part.selectFirst(MAIN) == null)
                .forEach(Element::remove);
        // Inside the content, a header is a heading and not the site's banner.
        page.select("header").stream()
                .filter(header -> header.closest("article, section, " + MAIN) == null)
                .forEach(Element::remove);
        page.select("div, ul, table, td, section").stream()
                .filter(PageContent::isNamedAsSitePart)
                .forEach(Element::remove);
        List<Element> main = page.select(MAIN).stream()
                .filter(element -> !element.parents().is(MAIN))
                .toList();
        return main.stream().anyMatch(Element::hasText) ? main : List.of(page);
    }

    private static boolean isNamedAsSitePart(Element element) {
        boolean named = hasName(element, SITE_PART_NAME)
                || (hasName(element, LINK_LIST_NAME)
                        && 2 * element.select("a").text().length()
                                > element.text().length());
        return named && element.selectFirst("h1, article, " + MAIN) == null;
    }

    private static boolean hasName(Element element, Pattern names) {
        return Stream.concat(Stream.of(element.id()), element.classNames().stream())
                .anyMatch(names.asMatchPredicate());
    }
}
