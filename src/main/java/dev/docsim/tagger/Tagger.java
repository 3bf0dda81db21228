package dev.docsim.tagger;

import static dev.docsim.tagger.TaggerModel.TAGS;
import static dev.docsim.tagger.TaggerModel.multiply;

/**
 * Finds the likeliest part-of-speech tags of a sentence, by a Viterbi search within a beam. Serves one thread.
 *
 * <p>A tag's probability is its odds over the sum of all tags' odds. That sum serves only to compare paths, so it is
 * left out while a single path is alive, which is most of the time.
 */
final class Tagger {
    /** How many words past a capitalized one the model looks for a company suffix such as "Inc.". */
    private static final int COMPANY_SUFFIX_DISTANCE = 3;

    private final TaggerModel model;
    private final TagLattice lattice = new TagLattice();
    /** The odds of each tag at the current word, without the factor for the previous tags. */
    private final float[] odds = new float[TAGS];

    Tagger(TaggerModel model) {
        this.model = model;
    }

    /** Tags the sentence from {@code start} to {@code end}, writing to the same places of {@code tags}. */
    void tag(Token[] tokens, int start, int end, int[] tags) {
        lattice.reset();
        WordFactors left = model.outside;
        WordFactors word = tokens[start].factors;
        for (int i = start; i < end; i++) {
            WordFactors right = i + 1 < end ? tokens[i + 1].factors : model.endMark;
            if (word.rare()) {
                setWordOdds(left, word, right);
                applyRareWordFactors(left.details(), word.details(), right.details());
                applyCapitalFactors(tokens, start, i, end);
                extendAll(word.tags());
            } else {
                advance(left, word, right);
            }
            left = word;
            word = right;
        }
        advance(left, model.endMark, model.outside);
        lattice.traceBest(tags, start, end);
    }

    private void advance(WordFactors left, WordFactors word, WordFactors right) {
        int path = lattice.firstLive();
        if (lattice.endOfLive() - path > 1) {
            setWordOdds(left, word, right);
            extendAll(word.tags());
            return;
        }
        float[] own = word.own();
        float[] fromLeft = left.asLeft();
        float[] fromRight = right.asRight();
        float[] fromTags = model.after(lattice.context(path));
        for (int tag : word.tags()) {
            lattice.offer(path, tag, own[tag] * fromLeft[tag] * fromRight[tag] * fromTags[tag]);
        }
        lattice.step();
    }

    private void extendAll(int[] candidates) {
        for (int path = lattice.firstLive(); path < lattice.endOfLive(); path++) {
            float[] fromTags = model.after(lattice.context(path));
            double scale = lattice.score(path) / sumOfOdds(fromTags);
            for (int tag : candidates) {
                lattice.offer(path, tag, scale * odds[tag] * fromTags[tag]);
            }
        }
        lattice.step();
    }

    private void setWordOdds(WordFactors left, WordFactors word, WordFactors right) {
        float[] own = word.own();
        float[] fromLeft = left.asLeft();
        float[] fromRight = right.asRight();
        for (int tag = 0; tag < TAGS; tag++) {
            odds[tag] = own[tag] * fromLeft[tag] * fromRight[tag];
        }
    }

    private void applyRareWordFactors(WordFactors.Details left, WordFactors.Details word, WordFactors.Details right) {
        multiply(odds, left.shapeAsLeft());
        multiply(odds, left.clusterAsLeft());
        multiply(odds, right.shapeAsRight());
        multiply(odds, right.clusterAsRight());
        multiply(odds, model.amongClusters(left.cluster(), word.cluster(), right.cluster()));
    }

    private void applyCapitalFactors(Token[] tokens, int start, int index, int end) {
        WordFactors.Details word = tokens[index].factors.details();
        multiply(odds, index == start ? word.asFirst() : word.asLater());
        if (!word.capitalized()) {
            return;
        }
        for (int i = index; i < end && i <= index + COMPANY_SUFFIX_DISTANCE; i++) {
            if (tokens[i].factors.details().endsCompanyName()) {
                multiply(odds, model.companyName);
                return;
            }
        }
    }

    /** Uses five partial sums, so that the processor need not wait for one addition before starting the next. */
    private float sumOfOdds(float[] fromTags) {
        float a = 0;
        float b = 0;
        float c = 0;
        float d = 0;
        float e = 0;
        for (int tag = 0; tag < TAGS; tag += 5) {
            a += odds[tag] * fromTags[tag];
            b += odds[tag + 1] * fromTags[tag + 1];
            c += odds[tag + 2] * fromTags[tag + 2];
            d += odds[tag + 3] * fromTags[tag + 3];
            e += odds[tag + 4] * fromTags[tag + 4];
        }
        return a + b + c + d + e;
    }
}
