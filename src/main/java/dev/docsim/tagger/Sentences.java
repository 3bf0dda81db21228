package dev.docsim.tagger;

/** Finds where sentences end, as CoreNLP does: at a full stop, "!" or "?", and the brackets and quotes it closes. */
final class Sentences {
    /** A list or a log may have no full stop at all; cutting it bounds the tagger's memory. */
    private static final int MAX_TOKENS = 2000;

    /** What a token does at the end of a sentence. */
    enum Punctuation {
        NONE,
        STOP,
        CLOSER,
        SINGLE_QUOTE,
        DOUBLE_QUOTE;

        static Punctuation of(String token) {
            return switch (token) {
                case ".", "。" -> STOP;
                case "'" -> SINGLE_QUOTE;
                case "\"" -> DOUBLE_QUOTE;
                case ">", "''", "’’", "-RRB-", "-RSB-", "-RCB-" -> CLOSER;
                default -> isExclamation(token) ? STOP : isClosingMark(token) ? CLOSER : NONE;
            };
        }

        private static boolean isExclamation(String token) {
            return token.charAt(0) < 'A' && token.chars().allMatch(c -> c == '!' || c == '?');
        }

        private static boolean isClosingMark(String token) {
            int type = Character.getType(token.charAt(0));
            return token.length() == 1
                    && (type == Character.END_PUNCTUATION || type == Character.FINAL_QUOTE_PUNCTUATION);
        }
    }

    private Sentences() {}

    /** The end of the sentence that begins at {@code start}, among the first {@code count} tokens. */
    static int end(Token[] tokens, int start, int count) {
        int limit = Math.min(count, start + MAX_TOKENS);
        boolean stopped = false;
        boolean inSingleQuotes = false;
        boolean inDoubleQuotes = false;
        for (int i = start; i < limit; i++) {
            Punctuation punctuation = tokens[i].punctuation;
            boolean closes = punctuation == Punctuation.CLOSER
                    || (punctuation == Punctuation.SINGLE_QUOTE && inSingleQuotes)
                    || (punctuation == Punctuation.DOUBLE_QUOTE && inDoubleQuotes);
            if (stopped && !closes) {
                return i;
            }
            stopped |= punctuation == Punctuation.STOP;
            inSingleQuotes ^= punctuation == Punctuation.SINGLE_QUOTE;
            inDoubleQuotes ^= punctuation == Punctuation.DOUBLE_QUOTE;
        }
        return limit;
    }
}
