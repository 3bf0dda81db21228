package dev.docsim.analyzer;

import dev.docsim.text.Language;
import dev.docsim.text.Spelling;
import dev.docsim.text.StopWords;
import java.io.IOException;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;
import org.apache.lucene.analysis.CharArraySet;
import org.apache.lucene.analysis.TokenStream;
import org.apache.lucene.analysis.core.KeywordTokenizer;
import org.apache.lucene.analysis.sr.SerbianNormalizationRegularFilter;
import org.apache.lucene.analysis.standard.StandardTokenizer;
import org.apache.lucene.analysis.tokenattributes.CharTermAttribute;
import org.jspecify.annotations.Nullable;

/** What Lucene's analyzer for a language does to one word: its spelling, stop list and stems. Thread-safe. */
final class LanguageRules {
    private final Language language;
    private final org.apache.lucene.analysis.Analyzer stemmer;
    private final Set<String> stopList;

    /** Null unless the stop list is the language's own, whose analyzer may drop more than the list shows. */
    private final org.apache.lucene.analysis.@Nullable Analyzer stopWordAnalyzer;

    LanguageRules(Language language, StopWords stopWords) {
        this.language = language;
        stemmer = language.analyzer(CharArraySet.EMPTY_SET);
        stopWordAnalyzer = stopWords.equals(StopWords.DEFAULT) && language != Language.ENGLISH
                ? language.analyzer(language.stopSet())
                : null;
        stopList = stopWords.listFor(language).stream().map(this::spelling).collect(Collectors.toSet());
    }

    /** The word as a term: in lower case, and with the language's variant spellings made one. */
    String spelling(String word) {
        if (language == Language.ENGLISH) {
            return Spelling.term(word);
        }
        String normal = fromLucene(stemmer.normalize("", forLucene(word)).utf8ToString());
        if (language != Language.SERBIAN) {
            return normal;
        }
        // Serbian is written in two alphabets, which Lucene's analyzer unites only in the stems.
        KeywordTokenizer whole = new KeywordTokenizer();
        whole.setReader(new StringReader(normal));
        return String.join("", tokens(new SerbianNormalizationRegularFilter(whole)));
    }

    boolean isStopWord(String word) {
        return stopList.contains(spelling(word))
                || (stopWordAnalyzer != null && stems(word, stopWordAnalyzer).isEmpty());
    }

    /** Usually one; several where the analyzer cuts the word, as Korean's does into pairs of syllables. */
    List<String> stems(String word) {
        return stems(word, stemmer);
    }

    private List<String> stems(String word, org.apache.lucene.analysis.Analyzer analyzer) {
        // These are words already, and the analyzer's own tokenizer would cut them again or drop their symbols.
        if (Spelling.isWholeToken(word)) {
            return List.of(Spelling.term(word));
        }
        return tokens(analyzer.tokenStream("", forLucene(word))).stream()
                .map(this::fromLucene)
                .toList();
    }

    /** Lucene knows Romanian's ș and ț only with the cedilla of older encodings. */
    private String forLucene(String word) {
        String plain = word.replace('’', '\'');
        return language == Language.ROMANIAN ? StringUtils.replaceChars(plain, "șțȘȚ", "şţŞŢ") : plain;
    }

    private String fromLucene(String term) {
        return Spelling.term(language == Language.ROMANIAN ? StringUtils.replaceChars(term, "şţ", "șț") : term);
    }

    /** The Unicode words of a chunk of normalized text. */
    static List<String> splitChunk(String chunk, StandardTokenizer tokenizer) {
        if (Spelling.isWholeToken(chunk)) {
            return List.of(chunk);
        }
        tokenizer.setReader(new StringReader(chunk));
        return tokens(tokenizer);
    }

    static List<String> tokens(TokenStream stream) {
        try (stream) {
            CharTermAttribute token = stream.addAttribute(CharTermAttribute.class);
            List<String> tokens = new ArrayList<>();
            stream.reset();
            while (stream.incrementToken()) {
                if (token.length() > 0) {
                    tokens.add(token.toString());
                }
            }
            stream.end();
            return tokens;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
