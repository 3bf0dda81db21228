package dev.docsim.analyzer;

import dev.docsim.text.Language;
import dev.docsim.text.Normalization;
import dev.docsim.text.Spelling;
import dev.docsim.text.StopWords;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Notices that texts are evidently not in the chosen language, by their script and their stop words. */
public final class LanguageCheck {
    /** Fewer words say too little. */
    private static final int MIN_WORDS = 20;

    private static final int MAX_EXCERPTS = 100;

    /** A third of prose are stop words. With as many of the chosen language's, the other lists need not be loaded. */
    private static final double CONCLUSIVE_SHARE = 0.3;

    /** What share of the words, and how many different ones, must be stop words only of the other language. */
    private static final double MIN_SHARE = 0.12;

    private static final int MIN_DIFFERENT = 4;

    /** The other language's own stop words must be this many times as frequent as the chosen one's. */
    private static final int MIN_RATIO = 3;

    private LanguageCheck() {}

    /** A line for the summary, if one is needed. */
    public static Optional<String> advise(List<String> excerpts, Language chosen) {
        int stride = 1 + excerpts.size() / MAX_EXCERPTS;
        String text = IntStream.iterate(0, i -> i < excerpts.size(), i -> i + stride)
                .mapToObj(excerpts::get)
                .collect(Collectors.joining(" "));
        List<String> words = Pattern.compile("[\\p{L}\\p{M}]+")
                .matcher(Normalization.of(text, chosen))
                .results()
                .map(word -> Spelling.term(word.group()))
                .toList();
        Set<String> own = StopWords.DEFAULT.listFor(chosen);
        if (words.size() < MIN_WORDS
                || words.stream().filter(own::contains).count() >= CONCLUSIVE_SHARE * words.size()) {
            return Optional.empty();
        }
        Optional<Language> found = byScript(words).or(() -> byStopWords(words, own));
        if (found.isPresent()) {
            return found.filter(language -> language != chosen)
                    .map(language -> "The texts do not look like --language " + chosen + ", but like "
                            + language.title() + ". Try --language " + language + ".");
        }
        Character.UnicodeScript script = commonestScript(words);
        boolean foreignScript =
                script != Character.UnicodeScript.LATIN && own.stream().noneMatch(word -> scriptOf(word) == script);
        return foreignScript
                ? Optional.of("The texts are in another script than --language " + chosen
                        + ". Name their language, or use --terms words.")
                : Optional.empty();
    }

    /** The languages that Lucene has no stop list for. Japanese mixes Chinese letters with its own. */
    private static Optional<Language> byScript(List<String> words) {
        long kana = words.stream()
                .map(LanguageCheck::scriptOf)
                .filter(script ->
                        script == Character.UnicodeScript.HIRAGANA || script == Character.UnicodeScript.KATAKANA)
                .count();
        return switch (commonestScript(words)) {
            case HAN, HIRAGANA, KATAKANA ->
                Optional.of(10 * kana > words.size() ? Language.JAPANESE : Language.CHINESE);
            case HANGUL -> Optional.of(Language.KOREAN);
            default -> Optional.empty();
        };
    }

    private static Optional<Language> byStopWords(List<String> words, Set<String> own) {
        Language best = null;
        long bestMatches = 0;
        for (Language language : Language.values()) {
            Set<String> list = StopWords.DEFAULT.listFor(language);
            // Single letters are initials and variables in any language.
            List<String> onlyOther = words.stream()
                    .filter(word -> word.length() > 1 && list.contains(word) && !own.contains(word))
                    .toList();
            long onlyOwn = words.stream()
                    .filter(word -> own.contains(word) && !list.contains(word))
                    .count();
            long matches = words.stream().filter(list::contains).count();
            if (onlyOther.size() >= Math.max(MIN_SHARE * words.size(), (double) MIN_RATIO * onlyOwn)
                    && Set.copyOf(onlyOther).size() >= MIN_DIFFERENT
                    && matches > bestMatches) {
                best = language;
                bestMatches = matches;
            }
        }
        return Optional.ofNullable(best);
    }

    private static Character.UnicodeScript commonestScript(List<String> words) {
        return Collections.max(
                        words.stream()
                                .collect(Collectors.groupingBy(
                                        LanguageCheck::scriptOf, TreeMap::new, Collectors.counting()))
                                .entrySet(),
                        Map.Entry.comparingByValue())
                .getKey();
    }

    private static Character.UnicodeScript scriptOf(String word) {
        return Character.UnicodeScript.of(word.codePointAt(0));
    }
}
