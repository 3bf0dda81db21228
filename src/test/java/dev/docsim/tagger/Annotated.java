package dev.docsim.tagger;

import dev.docsim.text.Language;
import dev.docsim.text.Normalization;
import dev.docsim.text.Passage;
import dev.docsim.text.Spelling;
import dev.docsim.text.StopWords;
import edu.stanford.nlp.pipeline.CoreDocument;
import edu.stanford.nlp.pipeline.StanfordCoreNLP;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import org.apache.commons.lang3.StringUtils;

/** A token with its tag and its lemma, the latter spelled as a term. */
public record Annotated(String token, String tag, String lemma) {

    /** Without the marks of hashtags and of words such as C++, which docsim reads otherwise on purpose. */
    public static String comparable(String text) {
        return StringUtils.replaceChars(text, "#+", "  ");
    }

    /** What docsim makes of a text. */
    public static List<Annotated> ours(String text) {
        TokenCache lexicon = TokenCache.shared(StopWords.DEFAULT);
        TaggedText tagged = new TaggedText(lexicon);
        Passage passage = new Passage(Language.ENGLISH);
        List<Annotated> words = new ArrayList<>();
        int next = 0;
        while (next < text.length()) {
            next = passage.read(text, next);
            tagged.read(passage, (start, end) -> {
                for (int i = start; i < end; i++) {
                    String tag = lexicon.model.tags().get(tagged.tags()[i]);
                    words.add(new Annotated(tagged.tokens()[i].text, tag, tagged.lemmas()[i].text()));
                }
            });
        }
        return words;
    }

    /** What CoreNLP's own pipeline makes of it. */
    public static List<Annotated> stock(String text) {
        CoreDocument document = new CoreDocument(Normalization.canonical(text, Language.ENGLISH));
        Stock.PIPELINE.annotate(document);
        return document.tokens().stream()
                .map(token -> new Annotated(token.word(), token.tag(), Spelling.term(token.lemma())))
                .toList();
    }

    private static final class Stock {
        static final StanfordCoreNLP PIPELINE = pipeline();

        private static StanfordCoreNLP pipeline() {
            Properties properties = new Properties();
            properties.setProperty("annotators", "tokenize,pos,lemma");
            properties.setProperty("tokenize.options", "splitHyphenated=true,untokenizable=noneDelete");
            return new StanfordCoreNLP(properties);
        }
    }
}
