package dev.docsim.tagger;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.StringLength;

class NounPhraseFilterTest {
    private static final Map<String, Pattern> DEFINITIONS = Map.of(
            "1", Pattern.compile("N+N"),
            "2", Pattern.compile("[AN]+N"),
            "3", Pattern.compile("[AN]*(NP)?[AN]*N"));
    private static final Map<Character, String> TAGS = Map.of('N', "NNS", 'A', "JJR", 'P', "IN", 'x', "VB");

    @Property(seed = "1", tries = 3000)
    void findsTheLeftmostLongestMatches(
            @ForAll NounPhraseFilter filter, @ForAll @Chars({'N', 'A', 'P', 'x'}) @StringLength(max = 14) String tags) {
        Lemma[] words = tags.chars()
                .mapToObj(letter -> new Lemma("", true, false, WordClass.of(requireNonNull(TAGS.get((char) letter)))))
                .toArray(Lemma[]::new);
        List<List<Integer>> found = new ArrayList<>();
        filter.findAll(words, 0, words.length, (start, end) -> found.add(List.of(start, end)));
        assertThat(found).isEqualTo(tryEverySpan(requireNonNull(DEFINITIONS.get(filter.toString())), tags));
    }

    private static List<List<Integer>> tryEverySpan(Pattern pattern, String tags) {
        List<List<Integer>> spans = new ArrayList<>();
        int start = 0;
        while (start < tags.length()) {
            int end = tags.length();
            while (end > start && !pattern.matcher(tags.substring(start, end)).matches()) {
                end--;
            }
            if (end > start) {
                spans.add(List.of(start, end));
            }
            start = Math.max(end, start + 1);
        }
        return spans;
    }
}
