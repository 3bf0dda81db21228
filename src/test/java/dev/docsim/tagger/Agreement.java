package dev.docsim.tagger;

import java.util.List;
import java.util.Locale;

/** Counts how much of the stock pipeline's output ours repeats. A token that only one has counts against all three. */
public final class Agreement {
    /** How many tokens, of both sides together, may be skipped to get back in step. */
    private static final int MAX_SKIPPED = 200;

    private long total;
    private long sameTokens;
    private long sameTags;
    private long sameLemmas;

    public void add(List<Annotated> ours, List<Annotated> stock) {
        int i = 0;
        int j = 0;
        while (i < ours.size() && j < stock.size()) {
            Skip skip = skipToMatch(ours, i, stock, j);
            if (skip.ours == 0 && skip.stock == 0) {
                count(ours.get(i++), stock.get(j++));
            } else {
                total += Math.max(skip.ours, skip.stock);
                i += skip.ours;
                j += skip.stock;
            }
        }
        total += Math.max(ours.size() - i, stock.size() - j);
    }

    public double tokens() {
        return (double) sameTokens / total;
    }

    public double tags() {
        return (double) sameTags / total;
    }

    public double lemmas() {
        return (double) sameLemmas / total;
    }

    @Override
    public String toString() {
        return String.format(
                Locale.ROOT,
                "of %d: same tokens %.4f%%, tags %.4f%%, lemmas %.4f%%",
                total,
                100 * tokens(),
                100 * tags(),
                100 * lemmas());
    }

    private void count(Annotated ours, Annotated stock) {
        total++;
        sameTokens++;
        sameTags += ours.tag().equals(stock.tag()) ? 1 : 0;
        sameLemmas += ours.lemma().equals(stock.lemma()) ? 1 : 0;
    }

    private record Skip(int ours, int stock) {}

    private static Skip skipToMatch(List<Annotated> ours, int i, List<Annotated> stock, int j) {
        for (int skipped = 0; skipped <= MAX_SKIPPED; skipped++) {
            for (int a = 0; a <= skipped; a++) {
                int b = skipped - a;
                if (i + a < ours.size()
                        && j + b < stock.size()
                        && ours.get(i + a).token().equals(stock.get(j + b).token())) {
                    return new Skip(a, b);
                }
            }
        }
        return new Skip(1, 1);
    }
}
