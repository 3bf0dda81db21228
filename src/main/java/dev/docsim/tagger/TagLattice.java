package dev.docsim.tagger;

import java.util.Arrays;

/**
 * The tag sequences, or paths, that a beam search has kept for one sentence.
 *
 * <p>A path is an index into parallel arrays, and points to the path it extends. The live paths, which end at the
 * latest word, are adjacent. They are followed by the offers, their proposed extensions to the next word. Of the paths
 * with the same context, or last two tags, only the best is kept, since the model looks no further back.
 */
final class TagLattice {
    /** A path is dropped when it is this much less likely than the best. */
    private static final double BEAM = StrictMath.exp(-4);

    private final int[] offerOfContext = new int[TaggerModel.CONTEXTS];
    private int[] parents = new int[2 * TaggerModel.CONTEXTS];
    private int[] latestTags = new int[parents.length];
    private int[] contexts = new int[parents.length];
    private double[] scores = new double[parents.length];
    private int firstLive;
    private int endOfLive;
    private int endOfOffers;
    private double bestOffer;

    /** Leaves only the empty path. */
    void reset() {
        set(0, 0, TaggerModel.NO_TAG, TaggerModel.context(TaggerModel.NO_TAG, TaggerModel.NO_TAG), 1);
        firstLive = 0;
        endOfLive = 1;
        endOfOffers = 1;
        bestOffer = 0;
    }

    int firstLive() {
        return firstLive;
    }

    int endOfLive() {
        return endOfLive;
    }

    int context(int path) {
        return contexts[path];
    }

    /** The path's likelihood, relative to the first live path so that products do not underflow. */
    double score(int path) {
        return scores[path] / scores[firstLive];
    }

    /** Proposes to extend a live path. The scores offered for one word may share any positive factor. */
    void offer(int path, int tag, double score) {
        if (score < bestOffer * BEAM) {
            return;
        }
        if (score > bestOffer) {
            bestOffer = score;
        }
        int context = TaggerModel.context(latestTags[path], tag);
        int existing = offerOfContext[context];
        if (existing < endOfLive || existing >= endOfOffers || contexts[existing] != context) {
            offerOfContext[context] = endOfOffers;
            set(endOfOffers++, path, tag, context, score);
        } else if (score > scores[existing]) {
            set(existing, path, tag, context, score);
        }
    }

    /** Makes the offers within the beam the live paths. */
    void step() {
        firstLive = endOfLive;
        if (endOfOffers - firstLive > 1) {
            dropWeakOffers();
        }
        endOfLive = endOfOffers;
        bestOffer = 0;
        if (endOfOffers + TaggerModel.CONTEXTS > parents.length) {
            grow();
        }
    }

    private void dropWeakOffers() {
        double minScore = bestOffer * BEAM;
        int kept = endOfLive;
        for (int offer = endOfLive; offer < endOfOffers; offer++) {
            if (scores[offer] >= minScore) {
                set(kept++, parents[offer], latestTags[offer], contexts[offer], scores[offer]);
            }
        }
        endOfOffers = kept;
    }

    /** Writes the tags of the best live path, except that of the end-of-sentence mark. */
    void traceBest(int[] tags, int start, int end) {
        int best = firstLive;
        for (int path = firstLive + 1; path < endOfLive; path++) {
            if (scores[path] > scores[best]) {
                best = path;
            }
        }
        for (int i = end - 1; i >= start; i--) {
            best = parents[best];
            tags[i] = latestTags[best];
        }
    }

    private void set(int path, int parent, int tag, int context, double score) {
        parents[path] = parent;
        latestTags[path] = tag;
        contexts[path] = context;
        scores[path] = score;
    }

    private void grow() {
        int capacity = 2 * parents.length;
        parents = Arrays.copyOf(parents, capacity);
        latestTags = Arrays.copyOf(latestTags, capacity);
        contexts = Arrays.copyOf(contexts, capacity);
        scores = Arrays.copyOf(scores, capacity);
    }
}
