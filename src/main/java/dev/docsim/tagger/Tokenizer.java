package dev.docsim.tagger;

import dev.docsim.text.Passage;
import it.unimi.dsi.fastutil.objects.ObjectArrays;

/**
 * Cuts a passage into CoreNLP's tokens, chunk by chunk. Serves one thread.
 *
 * <p>Few of the lexer's rules look across white space. Where one might, the chunks are joined and treated as one.
 */
final class Tokenizer {
    /** The most characters that are joined, which also limits the length of a markup tag. */
    private static final int MAX_JOINED = 256;

    private final ChunkReader reader;
    private Token[] tokens = new Token[256];
    private int count;

    Tokenizer(TokenCache tokenCache) {
        reader = new ChunkReader(tokenCache);
    }

    /** Fills {@link #tokens} and returns their number. */
    int tokenize(Passage passage) {
        count = 0;
        int start = passage.chunkStart(0);
        while (start < passage.length()) {
            int end = passage.chunkEnd(start);
            Chunk chunk = reader.read(passage, start, end);
            if (chunk.needsNext || chunk.opensTag || mayTokenSpan(passage, end)) {
                end = appendJoined(passage, start, end, chunk);
            } else {
                append(chunk.tokens);
            }
            start = passage.chunkStart(end);
        }
        return count;
    }

    Token[] tokens() {
        return tokens;
    }

    /** Appends the tokens of a chunk and of those that it depends on, and returns where they end. */
    private int appendJoined(Passage passage, int start, int firstEnd, Chunk first) {
        int limit = Math.min(passage.length(), start + MAX_JOINED);
        int end = firstEnd;
        int tagEnd = 0;
        Chunk last = first;
        while (true) {
            if (last.opensTag) {
                tagEnd = tagEnd(passage, end, limit);
            }
            int next = passage.chunkStart(end);
            if (last.needsNext && next == passage.length() && next <= limit) {
                append(reader.readLast(passage, start));
                return next;
            }
            if (next >= limit || !(last.needsNext || end < tagEnd || mayTokenSpan(passage, end))) {
                append(reader.read(passage, start, end).tokens);
                return end;
            }
            end = passage.chunkEnd(next);
            last = reader.read(passage, next, end);
        }
    }

    /** Whether one token might span the space at this index: "1 1/2", "(555) 123 4567" or ". . .". */
    private static boolean mayTokenSpan(Passage passage, int space) {
        if (space + 1 >= passage.length()) {
            return false;
        }
        char before = passage.chars()[space - 1];
        char after = passage.chars()[space + 1];
        return after <= '9' && (after >= '0' ? before == ')' || isDigit(before) : after == '.' && before == '.');
    }

    private static boolean isDigit(char c) {
        return c >= '0' && c <= '9';
    }

    /** The place after the next closing angle bracket, or 0 where there is none. */
    private static int tagEnd(Passage passage, int from, int limit) {
        for (int i = from; i < limit; i++) {
            if (passage.chars()[i] == '>') {
                return i + 1;
            }
        }
        return 0;
    }

    private void append(Token[] more) {
        if (count + more.length > tokens.length) {
            tokens = ObjectArrays.grow(tokens, count + more.length);
        }
        for (Token token : more) {
            tokens[count++] = token;
        }
    }
}
