package dev.docsim.markup;

import static dev.docsim.Fixtures.PLAIN;
import static dev.docsim.Run.docsim;
import static org.assertj.core.api.Assertions.assertThat;

import dev.docsim.Fixtures;
import dev.docsim.ml.TextScorer;
import dev.docsim.nightly.Nights;
import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class MarkupTest {
    private static String words(String text) {
        return StringUtils.normalizeSpace(text);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {
                "Growth of <i>List</i>eria | Growth of Listeria",
                "one<BR>two<br />three | one two three",
                "see <a href=x>this | see this",
                "<img src=\"a.png\">cat<hr/>dog | cat dog",
                "<ul><li>a<li>b</ul><script>var x</script> | a b",
                "R&amp;D&#39;s &#x41; &eacute;&nbsp;x | R&D's A é x",
                "<p>Use List<String> or &lt;b&gt;</p> | Use List<String> or <b>",
                "<b>Ann</b> <ann@example.org> | Ann <ann@example.org>",
                "a lone <div> &amp; more | a lone <div> & more",
                "<p>Word<o:p></o:p></p> | Word"
            })
    void aCellThatIsHtmlIsItsText(String cell, String text) {
        assertThat(words(Markup.AUTO.textOf(cell))).isEqualTo(text);
        assertThat(Markup.NONE.textOf(cell)).isEqualTo(cell);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "List<String> and Map<K, V>",
                "a lone <div>",
                "if a <b and c> d",
                "<foo>x</foo>",
                "AT&T; x&y; ?a=1&copy=2",
                "ends in </p>"
            })
    void bracketsThatAreNoHtmlStayText(String cell) {
        assertThat(Markup.AUTO.textOf(cell)).isEqualTo(cell);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "<header>Shop</header><nav>Home</nav><h1>Rake</h1><p>for leaves<aside>Offers</aside>"
                        + "<footer>Cookies</footer>",
                "<div>Sale!</div><main><header><h1>Rake</h1></header>for leaves<nav>Next</nav></main>",
                "<div role=banner>Shop</div><article><header>Rake</header>for leaves</article><p hidden>x",
                "<ul class='menu x'><li><a>Home</a></ul><div id=sidebar>Offers</div><div class=menu>Rake for "
                        + "leaves</div><div class=site-footer>Terms</div>",
                "<div class=sidebar><h1>Rake</h1>for leaves</div>",
                "<footer>Rake for leaves</footer>",
                "<?xml version='1.0'?><html xmlns='http://www.w3.org/1999/xhtml'><head><title/><script src='a'/>"
                        + "</head><body><p>Rake</p><p>for&nbsp;le<b>av</b>es</p></body></html>"
            })
    void aPageIsItsContent(String page) {
        assertThat(words(HtmlText.ofPage(page))).isEqualTo("Rake for leaves");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "---\nlayout: post\ntitle: 'Rye'\n---\n# Sour\n\n[bread](http://x.org/y) ![](a.png)",
                "---\r\n# note\r\ntitle: >-\r\n  Rye\r\ntags:\r\n  - a\r\n---\r\n_Sour_ **br**ead<!-- x -->",
                "+++\ntitle = \"Rye\"\n+++\n| Sour | bread |\n|---|---|\n",
                "---\nRye .\n\n---\n```sh\nSour\n```\n[bread][1]\n\n[1]: http://x.org"
            })
    void markdownIsItsTitleAndRenderedText(String markdown) {
        assertThat(words(MarkdownText.of(markdown))).isEqualTo("Rye . Sour bread");
    }

    @Test
    void ignoredPatternsApplyOnTheCommandLineAndInAJob() {
        Nights nights = new Nights("ignore = [\"@\\\\w{1,9}\", \"^-- $[\\\\s\\\\S]*\"]");
        nights.texts.replaceAll((id, text) -> text + " @ann\r\n-- \r\nSent from a phone");

        nights.run().succeeded();

        nights.assertEqualsARunFromScratch("--ignore", "@\\w{1,9}", "--ignore", "^-- $[\\s\\S]*");
        assertThat(Fixtures.table(nights.latest().resolve("vocabulary")))
                .isNotEmpty()
                .allMatch(row -> row.get(1).matches("(fox|hen|owl)\\d+"));
    }

    @Test
    void eachCellIsJudgedByItselfUnlessTheOptionSaysOtherwise() {
        List<Object> command =
                List.of("vectors", Fixtures.file("a.csv", "a,b\n<div> x,<p>y</p>\n"), "--text-column", "a,b", PLAIN);

        assertThat(docsim(command).column("term")).containsExactly("div", "x", "y");
        assertThat(docsim(command, "--markup", "html").column("term")).containsExactly("x", "y");
        assertThat(docsim(command, "--markup", "none").column("term")).containsExactly("div", "p", "x", "y");
        assertThat(new TextScorer(List.of(), Map.of("ignore", "\\d+")).score("<b>red</b> fox 12", "red fox"))
                .hasValue(1);
    }
}
