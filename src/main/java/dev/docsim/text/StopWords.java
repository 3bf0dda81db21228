package dev.docsim.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import org.apache.lucene.analysis.CharArraySet;
import org.apache.lucene.analysis.WordlistLoader;
import org.apache.lucene.analysis.snowball.SnowballFilter;
import org.jspecify.annotations.Nullable;

/** The words to leave out of the terms: the language's own list, none, or a given list. */
public final class StopWords implements Serializable {
    public static final StopWords DEFAULT = new StopWords("default", Set.of());
    public static final StopWords NONE = new StopWords("none", Set.of());

    private static final List<String> CLITICS = List.of("'s", "'m", "'re", "'ve", "'d", "'ll", "n't");

    private final String name;
    private final Set<String> words;

    private StopWords(String name, Set<String> words) {
        this.name = name;
        this.words = words;
    }

    /** The given words, normalised as terms are. Their order and repeats make no difference. */
    public static StopWords of(Collection<String> words) {
        List<String> sorted = words.stream()
                .map(word -> Spelling.term(
                        Normalization.canonical(word, Language.ENGLISH).strip()))
                .filter(word -> !word.isEmpty())
                .distinct()
                .sorted()
                .toList();
        if (sorted.isEmpty()) {
            return NONE;
        }
        UUID digest = UUID.nameUUIDFromBytes(String.join("\n", sorted).getBytes(UTF_8));
        return new StopWords(digest.toString(), Set.copyOf(sorted));
    }

    /** The words to drop, in lower case. */
    public Set<String> listFor(Language language) {
        if (!equals(DEFAULT)) {
            return words;
        }
        return language == Language.ENGLISH ? english() : strings(language.stopSet());
    }

    private static Set<String> strings(CharArraySet words) {
        return words.stream().map(word -> new String((char[]) word)).collect(Collectors.toCollection(HashSet::new));
    }

    private static Set<String> english() {
        try (InputStream list = SnowballFilter.class.getResourceAsStream("english_stop.txt")) {
            Set<String> english = strings(WordlistLoader.getSnowballWordSet(Objects.requireNonNull(list)));
            english.addAll(CLITICS);
            return english;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof StopWords that && name.equals(that.name);
    }

    @Override
    public int hashCode() {
        return name.hashCode();
    }

    /** "default", "none", or a hash of the sorted list. */
    @Override
    public String toString() {
        return name;
    }
}
