package dev.docsim.analyzer;

import dev.docsim.text.CacheBudget;
import dev.docsim.text.Passage;
import dev.docsim.text.SpanCache;
import dev.docsim.text.Spelling;
import dev.docsim.text.TermKind;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * The kind {@code codes}, for names and model numbers, whose punctuation and spacing vary from list to list. A word is
 * what stands between spaces, without its accents and punctuation, and its pieces are its runs of digits and of
 * letters.
 */
final class CodeTerms implements TermSource {
    /**
     * So many words are also joined in pairs. A name is no longer, and in a long text the pairs would drown the rest.
     */
    private static final int JOINED_WORDS = 12;

    /** A point between digits stays, since 1.5 is not 15. */
    private static final Pattern PUNCTUATION = Pattern.compile("(?!(?<=\\d)\\.\\d)[^\\p{L}\\p{M}\\p{N}]");

    private static final Pattern PIECE = Pattern.compile("[\\d.]+|[^\\d.]+");

    private static final CacheBudget BUDGET = new CacheBudget();
    private static final SpanCache<CachedWord> CHUNKS = BUDGET.newCache(1 << 20, 120);

    /** Equal terms of different chunks are one object, which stays in the processor's cache and is quick to count. */
    private static final SpanCache<String> TERMS = BUDGET.newCache(1 << 19, 48);

    /** The word is empty if its chunk is only punctuation. */
    @SuppressWarnings("ArrayRecordComponent")
    private record CachedWord(String word, String[] terms) {}

    private String previous = "";
    private int words;

    @Override
    public void emit(Passage passage, TermSink sink) {
        int start = passage.chunkStart(0);
        while (start < passage.length()) {
            int end = passage.chunkEnd(start);
            CachedWord found = CHUNKS.get(passage.chars(), start, end, CodeTerms::analyze);
            for (String term : found.terms()) {
                sink.accept(TermKind.CODES, term);
            }
            if (!found.word().isEmpty() && ++words <= JOINED_WORDS) {
                if (words > 1) {
                    sink.accept(TermKind.CODES, padded(previous + found.word()));
                }
                previous = found.word();
            }
            start = passage.chunkStart(end);
        }
    }

    @Override
    public void finish(TermSink sink) {
        words = 0;
    }

    private static CachedWord analyze(String chunk) {
        String folded = AccentFolding.fold(Spelling.term(chunk));
        String word = Spelling.isWholeToken(chunk)
                ? folded
                : PUNCTUATION.matcher(folded).replaceAll("");
        List<String> pieces =
                PIECE.matcher(word).results().map(MatchResult::group).toList();
        List<String> terms = new ArrayList<>(pieces.size() > 1 ? List.of(padded(word)) : List.of());
        for (String piece : pieces) {
            terms.add(padded(piece));
            terms.addAll(WordTerms.trigrams(piece));
            // A number has few trigrams, though it often decides.
            if (Character.isDigit(piece.charAt(0))) {
                terms.add(" #" + piece + " ");
            }
        }
        terms.replaceAll(term -> TERMS.get(term, first -> first));
        return new CachedWord(word, terms.toArray(String[]::new));
    }

    /** The spaces tell a whole word from a trigram with the same letters. */
    private static String padded(String word) {
        return " " + word + " ";
    }
}
