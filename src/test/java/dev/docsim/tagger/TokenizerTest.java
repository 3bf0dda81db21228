package dev.docsim.tagger;

import static org.assertj.core.api.Assertions.assertThat;

import dev.docsim.analyzer.Terms;
import dev.docsim.text.Language;
import dev.docsim.text.Passage;
import dev.docsim.text.SampleText;
import dev.docsim.text.Spelling;
import dev.docsim.text.StopWords;
import dev.docsim.text.TermKind;
import edu.stanford.nlp.ling.CoreLabel;
import edu.stanford.nlp.process.CoreLabelTokenFactory;
import edu.stanford.nlp.process.PTBTokenizer;
import java.io.IOException;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.apache.lucene.analysis.standard.StandardTokenizer;
import org.apache.lucene.analysis.tokenattributes.CharTermAttribute;

/** Going chunk by chunk gives what the libraries' tokenizers give for the whole text. */
class TokenizerTest {
    @Property(seed = "1", tries = 1000)
    void jumblesGetCoreNlpTokens(@ForAll long seed) {
        // CoreNLP knows a smiley or a host name only if a character follows it; docsim needs none.
        assertCoreNlpTokens(SampleText.jumble(seed, 12) + "\n");
    }

    @Property(seed = "2", tries = 5000)
    void wordsAmongMarksGetCoreNlpTokens(@ForAll("markedWords") String chunk) {
        assertCoreNlpTokens(chunk + " and so on");
    }

    @Property(seed = "3", tries = 300)
    void jumblesGetLuceneWords(@ForAll long seed) throws IOException {
        String text = SampleText.jumble(seed, 30);
        List<String> expected = new ArrayList<>();
        try (StandardTokenizer lucene = new StandardTokenizer()) {
            CharTermAttribute word = lucene.addAttribute(CharTermAttribute.class);
            lucene.setReader(new StringReader(text));
            lucene.reset();
            while (lucene.incrementToken()) {
                expected.add(Spelling.term(word.toString()));
            }
        }
        assertThat(Terms.of(TermKind.WORDS, StopWords.NONE, text)).isEqualTo(expected);
    }

    @Provide
    Arbitrary<String> markedWords() {
        Arbitrary<String> words = Arbitraries.oneOf(
                Arbitraries.strings().alpha().ofMinLength(1).ofMaxLength(10),
                Arbitraries.of("Corp", "Mrs", "approx", "Jeopardy", "Wanna", "dont", "www", "com", "txt", "s", "xxx"));
        Arbitrary<String> marks = Arbitraries.strings().withChars(".!?,;:)\"").ofMaxLength(3);
        return Combinators.combine(
                        Arbitraries.of("", "(", "\""),
                        words.list().ofMinSize(1).ofMaxSize(2),
                        Arbitraries.of(".", "!", "?"),
                        Arbitraries.of("", "'s"),
                        marks)
                .as((opener, parts, stop, clitic, closers) -> opener + String.join(stop, parts) + clitic + closers);
    }

    private static void assertCoreNlpTokens(String text) {
        List<CoreLabel> expected =
                new PTBTokenizer<>(new StringReader(text), new CoreLabelTokenFactory(), Lexer.OPTIONS).tokenize();
        Passage passage = new Passage(Language.ENGLISH);
        passage.read(text, 0);
        Tokenizer tokenizer = new Tokenizer(TokenCache.shared(StopWords.DEFAULT));
        int count = tokenizer.tokenize(passage);
        assertThat(Arrays.stream(tokenizer.tokens(), 0, count).map(token -> token.text))
                .as(text)
                .isEqualTo(expected.stream().map(CoreLabel::word).toList());
    }
}
