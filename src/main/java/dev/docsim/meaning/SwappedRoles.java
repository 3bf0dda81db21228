package dev.docsim.meaning;

import java.util.Arrays;
import java.util.Set;

/**
 * Finds two words that have changed places around a third, as in "the tenant pays the landlord" and its reverse. It
 * goes by each word's first occurrence.
 */
final class SwappedRoles {
    /** Words around which the order is free: "A and B", "A is B", and "A, said B". */
    private static final Set<String> SYMMETRIC = Set.of("and", "or", "nor", "be", "say");

    private SwappedRoles() {}

    static boolean occur(TextPair<?> pair) {
        // The first text's words are numbered in its order, so this is the second text's order as a permutation.
        int[] order = Arrays.stream(pair.second.words()).filter(pair::isShared).toArray();
        int passive = Math.max(passiveVerb(pair, pair.first), passiveVerb(pair, pair.second));
        for (int at = 0; at < order.length; at++) {
            int pivot = order[at];
            if (pair.word(pivot).traits().isFiller() || SYMMETRIC.contains(pair.word(pivot).text)) {
                continue;
            }
            // The passive voice reverses the order, so with it the same order means swapped roles.
            int direction = pivot == passive ? -1 : 1;
            if ((passive < 0 || pivot == passive)
                    && Arrays.stream(order, 0, at)
                            .anyMatch(word -> direction * (word - pivot) > 0 && canTakeRole(pair, word))
                    && Arrays.stream(order, at + 1, order.length)
                            .anyMatch(word -> direction * (word - pivot) < 0 && canTakeRole(pair, word))) {
                return true;
            }
        }
        return false;
    }

    /** The word before "by", where that follows "be" and only this text has it; -1 if there is none. */
    private static int passiveVerb(TextPair<?> pair, TextPair.Text text) {
        boolean afterBe = false;
        for (int i = 1; i < text.size(); i++) {
            int word = text.words()[i];
            afterBe |= pair.word(text.words()[i - 1]).text.equals("be");
            if (afterBe && pair.word(word).text.equals("by") && !pair.isShared(word)) {
                return text.words()[i - 1];
            }
        }
        return -1;
    }

    private static boolean canTakeRole(TextPair<?> pair, int word) {
        return pair.word(word).traits().canTakeRole();
    }
}
