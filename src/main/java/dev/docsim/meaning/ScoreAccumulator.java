package dev.docsim.meaning;

/** Adds up the contributions to a score. */
class ScoreAccumulator {
    private double total;

    /** Adds a word's contribution. {@code match} is its counterpart in the other text, or the word itself. */
    void addMatch(int word, int match, double amount) {
        total += amount;
    }

    /** Adds a bonus or a penalty that belongs to no single word. */
    void addCorrection(String reason, double amount) {
        total += amount;
    }

    final double total() {
        return total;
    }
}
