package dev.docsim.tagger;

import edu.stanford.nlp.ling.CoreLabel;
import edu.stanford.nlp.process.CoreLabelTokenFactory;
import edu.stanford.nlp.process.PTBTokenizer;
import java.io.Reader;
import java.util.ArrayList;
import java.util.List;

/**
 * Runs CoreNLP's tokenizer on short pieces of text. Serves one thread.
 *
 * <p>That tokenizer is costly to make and cannot be reset, so one is fed piece after piece as if they were one text.
 */
final class Lexer {
    static final String OPTIONS = "splitHyphenated=true,untokenizable=noneDelete";
    /**
     * Follows each piece. The digit lets the tokenizer recognize abbreviations that count only before a number, as in
     * "fig. 1". No rule looks beyond the bar.
     */
    private static final String SEPARATOR = " 1 | ";
    /** CoreNLP counts characters in an int. */
    private static final int MAX_CHARS_FED = 1 << 30;

    private Feed feed = new Feed();

    /** The tokens of a piece that more text follows. */
    List<String> tokens(String piece) {
        return lex(piece, SEPARATOR);
    }

    /** The tokens of the piece that ends a text. */
    List<String> lastTokens(String piece) {
        return lex(piece, "");
    }

    private List<String> lex(String piece, String separator) {
        if (feed.exhausted || feed.charsFed > MAX_CHARS_FED) {
            feed = new Feed();
        }
        try {
            return feed.tokens(piece, separator);
        } catch (VirtualMachineError | LinkageError e) {
            throw e;
        } catch (RuntimeException | Error e) {
            // The generated scanner reports input that it cannot match as a plain Error.
            feed.exhausted = true;
            return List.of(piece.strip());
        }
    }

    /** A tokenizer with its input. It cannot be used again once it has read to the end of the input. */
    private static final class Feed extends Reader {
        private final PTBTokenizer<CoreLabel> tokenizer =
                new PTBTokenizer<>(this, new CoreLabelTokenFactory(), OPTIONS);
        private String text = "";
        private int position;
        private int charsFed;
        private boolean exhausted;

        List<String> tokens(String piece, String separator) {
            text = piece + separator;
            position = 0;
            int pieceEnd = charsFed + piece.length();
            int barPosition = separator.isEmpty() ? Integer.MAX_VALUE : pieceEnd + separator.indexOf('|');
            charsFed += text.length();
            List<String> tokens = new ArrayList<>();
            int begin = 0;
            while (begin < barPosition && tokenizer.hasNext()) {
                CoreLabel token = tokenizer.next();
                begin = token.beginPosition();
                if (begin < pieceEnd && !token.word().isEmpty()) {
                    tokens.add(token.word());
                }
            }
            return tokens;
        }

        @Override
        public int read(char[] buffer, int offset, int length) {
            if (position == text.length()) {
                exhausted = true;
                return -1;
            }
            int count = Math.min(length, text.length() - position);
            text.getChars(position, position + count, buffer, offset);
            position += count;
            return count;
        }

        @Override
        public void close() {}
    }
}
