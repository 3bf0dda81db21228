package dev.docsim.tagger;

import dev.docsim.text.Passage;
import dev.docsim.text.Spelling;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntPredicate;

/**
 * Finds the tokens of a chunk: from the cache, else by a shortcut for plain words, else with the lexer. Not
 * thread-safe.
 *
 * <p>Most new chunks are a word of ASCII letters with some punctuation around it. The word is then one token, and the
 * punctuation is looked up as chunks of its own.
 */
final class ChunkReader {
    /** Plain words that the lexer cuts in two. */
    private static final Set<String> CONTRACTIONS = Set.of(
            "aint", "cannot", "didnt", "doesnt", "dont", "dunno", "gimme", "gonna", "gotta", "lemme", "nno", "theyre",
            "wanna");

    private static final String OPENERS = "(\"";
    private static final String CLOSERS = ".!?,;:)\"";
    private static final String SENTENCE_ENDS = ".!?";
    private static final String CLAUSE_ENDS = ",;:";
    /** Shorter words may be part of a smiley. */
    private static final int MIN_LETTERS = 3;
    /** Words of up to this length may keep the next mark in their token, as "Corp." and "Yahoo!" do. */
    private static final int MAX_ABBREVIATION_LENGTH = 8;

    /** At each mark the lexer may scan to the chunk's end, so a chunk with more marks is read in pieces. */
    private static final int MAX_MARKS = 128;

    private static final int PIECE_LENGTH = 32;

    private final TokenCache tokenCache;
    private final Lexer lexer = new Lexer();
    private final Function<String, Chunk> parse = this::parse;

    ChunkReader(TokenCache tokenCache) {
        this.tokenCache = tokenCache;
    }

    Chunk read(Passage passage, int start, int end) {
        return tokenCache.chunks.get(passage.chars(), start, end, parse);
    }

    /** Reads to the passage's end, where an abbreviation also ends the sentence. */
    Token[] readLast(Passage passage, int start) {
        return tokenCache.tokens(lexer.lastTokens(new String(passage.chars(), start, passage.length() - start)));
    }

    private Chunk parse(String text) {
        if (Spelling.isWholeToken(text)) {
            return new Chunk(text, tokenCache.tokens(List.of(text)));
        }
        int start = OPENERS.indexOf(text.charAt(0)) < 0 ? 0 : 1;
        int end = plainWordEnd(text, start);
        if (end == start) {
            return new Chunk(text, hasManyMarks(text) ? lexInPieces(text) : tokenCache.tokens(lexer.tokens(text)));
        }
        Token[] before = tokensOf(text.substring(0, start));
        Token[] after = tokensOf(text.substring(end));
        Token[] tokens = new Token[before.length + 1 + after.length];
        System.arraycopy(before, 0, tokens, 0, before.length);
        tokens[before.length] = tokenCache.token(text.substring(start, end));
        System.arraycopy(after, 0, tokens, before.length + 1, after.length);
        return new Chunk(text, tokens);
    }

    private static boolean hasManyMarks(String text) {
        IntPredicate isMark = c -> c > ' ' && !Character.isLetterOrDigit(c);
        return text.length() > MAX_MARKS && text.codePoints().filter(isMark).count() > MAX_MARKS;
    }

    private Token[] lexInPieces(String text) {
        int[] codePoints = text.codePoints().toArray();
        List<Token> tokens = new ArrayList<>();
        for (int start = 0; start < codePoints.length; start += PIECE_LENGTH) {
            int length = Math.min(PIECE_LENGTH, codePoints.length - start);
            Collections.addAll(tokens, tokensOf(new String(codePoints, start, length)));
        }
        return tokens.toArray(Chunk.NO_TOKENS);
    }

    /** The end of the word at {@code start} if it is surely one token and only marks follow, else {@code start}. */
    private int plainWordEnd(String text, int start) {
        int end = lettersEnd(text, start);
        if (end - start < MIN_LETTERS
                || CONTRACTIONS.contains(text.substring(start, end).toLowerCase(Locale.ROOT))) {
            return start;
        }
        if (isAt(text, end, SENTENCE_ENDS)) {
            if (mayKeepMark(text, start, end)) {
                return start;
            }
            // Without a space after the stop, the lexer reads "end.Next" as one word.
            int nextEnd = lettersEnd(text, end + 1);
            if (nextEnd > end + 1) {
                // The lexer may count an opening quote as part of a host name, so that case is left to it.
                end = start == 0 ? nextEnd : start;
            }
        }
        boolean keepsStop = isAt(text, end, ".") && isAt(text, end + 1, CLAUSE_ENDS);
        return !keepsStop && onlyMarksFrom(text, text.startsWith("'s", end) ? end + 2 : end) ? end : start;
    }

    /** Only the lexer knows the abbreviations; it is asked once for each short word and mark. */
    private boolean mayKeepMark(String text, int start, int end) {
        if (end - start > MAX_ABBREVIATION_LENGTH) {
            return false;
        }
        String marked = text.substring(start, end + 1);
        return marked.equals(text) || tokensOf(marked)[0].text.length() != end - start;
    }

    private Token[] tokensOf(String text) {
        return text.isEmpty() ? Chunk.NO_TOKENS : tokenCache.chunks.get(text, parse).tokens;
    }

    private static int lettersEnd(String text, int start) {
        int end = start;
        while (end < text.length() && text.charAt(end) <= 'z' && Character.isLetter(text.charAt(end))) {
            end++;
        }
        return end;
    }

    private static boolean onlyMarksFrom(String text, int start) {
        int end = start;
        while (isAt(text, end, CLOSERS)) {
            end++;
        }
        return end == text.length();
    }

    private static boolean isAt(String text, int index, String marks) {
        return index < text.length() && marks.indexOf(text.charAt(index)) >= 0;
    }
}
