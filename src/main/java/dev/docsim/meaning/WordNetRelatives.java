package dev.docsim.meaning;

import it.unimi.dsi.fastutil.ints.IntList;
import java.util.EnumSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import net.sf.extjwnl.data.PointerType;

/** The nearby senses and the antonyms of a word's commonest senses. */
record WordNetRelatives(String word, WordFeatures ancestors, Set<String> opposites) {
    /** For each part of speech. Rarer senses make more false matches than true ones. */
    private static final int MAX_SENSES = 2;

    private static final int MAX_STEPS = 3;

    /** Besides hypernyms, the links between "decide" and "decision", "huge" and "large", "lunar" and "moon". */
    private static final Set<PointerType> FIRST_STEPS = EnumSet.of(
            PointerType.HYPERNYM,
            PointerType.INSTANCE_HYPERNYM,
            PointerType.DERIVATION,
            PointerType.SIMILAR_TO,
            PointerType.PERTAINYM);

    /** Shared by all threads. It stays bounded because only words in WordNet are cached. */
    private static final Map<String, WordNetRelatives> CACHE = new ConcurrentHashMap<>();

    static WordNetRelatives of(String word) {
        WordNetRelatives relatives = CACHE.get(word);
        if (relatives == null) {
            // To WordNet, "I" and "x" are numerals.
            boolean isSingleLetter = word.length() == 1 && Character.isLetter(word.charAt(0));
            IntList senses = isSingleLetter ? IntList.of() : WordNet.senses(word, MAX_SENSES);
            relatives = new WordNetRelatives(
                    word, Ancestors.of(senses, FIRST_STEPS, MAX_STEPS), WordNet.opposites(word, senses));
            if (!senses.isEmpty()) {
                CACHE.put(word, relatives);
            }
        }
        return relatives;
    }

    boolean opposes(WordNetRelatives other) {
        return opposites.contains(other.word) || other.opposites.contains(word);
    }
}
