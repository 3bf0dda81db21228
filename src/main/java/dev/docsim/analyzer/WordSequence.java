package dev.docsim.analyzer;

import dev.docsim.text.Language;
import dev.docsim.text.Passage;
import it.unimi.dsi.fastutil.ints.IntArrayList;

/**
 * A text's words in order, as shingles see them, whatever kinds of term a method has.
 *
 * @param wordHashes one for each word, stop words included
 * @param tokenHash of all words and symbols in order; 0 if there are none
 */
@SuppressWarnings("ArrayRecordComponent")
public record WordSequence(int[] wordHashes, long tokenHash) {
    /** Extracts the sequence of one text after another. Not thread-safe. */
    public static final class Extractor implements ShingleTokenizer.TokenHandler {
        private final Passage passage;
        private final ShingleTokenizer tokenizer;
        private final IntArrayList wordHashes = new IntArrayList();
        private long tokenHash;

        public Extractor(Language language) {
            passage = new Passage(language);
            tokenizer = new ShingleTokenizer(language, false);
        }

        public WordSequence extract(String text) {
            wordHashes.clear();
            tokenHash = 0;
            int start = 0;
            while (start < text.length()) {
                start = passage.read(text, start);
                tokenizer.tokenize(passage, this);
            }
            return new WordSequence(wordHashes.toIntArray(), tokenHash);
        }

        @Override
        public void acceptWord(String text, long hash) {
            wordHashes.add(Long.hashCode(hash));
            tokenHash = tokenHash * Shingler.BASE + hash;
        }

        @Override
        public void acceptSymbol(char symbol, long hash) {
            tokenHash = tokenHash * Shingler.BASE + hash;
        }
    }
}
