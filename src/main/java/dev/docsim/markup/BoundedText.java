package dev.docsim.markup;

/**
 * A text that bounds the work of a regular expression by counting its character reads, so the outcome does not depend
 * on the machine. The budget is a token bucket: reads drain it, and progress through the text refills it. A pattern
 * that stops progressing therefore fails as quickly in a long text as in a short one.
 */
final class BoundedText implements CharSequence {
    /** The bucket's capacity for an empty text: about a second of backtracking. */
    private static final long BASE_CAPACITY = 200_000_000;

    /** Allows many passes over the whole text after a first pass has reached its end. */
    private static final long CAPACITY_PER_CHARACTER = 100;

    /** Allows quadratic work in each line of up to about this length. */
    private static final long REFILL_PER_CHARACTER = 10_000;

    private static final int READS_PER_CHECK = 1 << 16;

    /** The regular expression has used up its budget. */
    static final class BudgetExceededException extends RuntimeException {}

    private final String text;
    private final long capacity;
    private long budget;
    private int farthestIndex;
    private int readsUntilCheck = READS_PER_CHECK;

    BoundedText(String text) {
        this.text = text;
        capacity = BASE_CAPACITY + CAPACITY_PER_CHARACTER * text.length();
        budget = capacity;
    }

    @Override
    public char charAt(int index) {
        if (--readsUntilCheck == 0) {
            checkBudget(index);
        }
        return text.charAt(index);
    }

    private void checkBudget(int index) {
        readsUntilCheck = READS_PER_CHECK;
        long progress = Math.max(0, index - farthestIndex);
        farthestIndex = Math.max(farthestIndex, index);
        budget = Math.min(capacity, budget + REFILL_PER_CHARACTER * progress) - READS_PER_CHECK;
        if (budget < 0) {
            throw new BudgetExceededException();
        }
    }

    @Override
    public int length() {
        return text.length();
    }

    @Override
    public CharSequence subSequence(int start, int end) {
        return text.subSequence(start, end);
    }

    @Override
    public String toString() {
        return text;
    }
}
