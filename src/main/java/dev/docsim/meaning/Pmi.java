package dev.docsim.meaning;

import dev.docsim.text.Term;
import dev.docsim.text.TermKind;
import it.unimi.dsi.fastutil.longs.Long2DoubleOpenHashMap;
import org.roaringbitmap.RoaringBitmap;

/**
 * Normalised pointwise mutual information over the corpus's documents: ln(p(a,b) / (p(a)·p(b))) / −ln p(a,b), and 0
 * where that is negative or undefined.
 */
final class Pmi extends PairwiseSimilarity<Pmi.Profile> {
    /** Pairs of words that are both in more documents than this are cached: they recur, and are slow to intersect. */
    private static final int CACHE_ABOVE_FREQUENCY = 32;

    private static final int MAX_CACHED_PAIRS = 1 << 21;

    private final Occurrences corpus;
    private final Long2DoubleOpenHashMap cache = new Long2DoubleOpenHashMap();
    private int nextId;

    record Profile(int id, RoaringBitmap documents, int frequency) {}

    Pmi(Occurrences corpus) {
        this.corpus = corpus;
    }

    @Override
    public Profile profile(TermKind kind, String word) {
        RoaringBitmap documents = corpus.byKey().getOrDefault(Term.key(kind, word), new RoaringBitmap());
        return new Profile(nextId++, documents, documents.getCardinality());
    }

    @Override
    double between(Profile a, Profile b) {
        if (Math.min(a.frequency, b.frequency) <= CACHE_ABOVE_FREQUENCY) {
            return compute(a, b);
        }
        if (cache.size() > MAX_CACHED_PAIRS) {
            cache.clear();
        }
        long pair = (long) Math.min(a.id, b.id) << 32 | Math.max(a.id, b.id);
        return cache.computeIfAbsent(pair, unknown -> compute(a, b));
    }

    private double compute(Profile a, Profile b) {
        double both = RoaringBitmap.andCardinality(a.documents, b.documents);
        double lift = both * corpus.documents() / ((double) a.frequency * b.frequency);
        return lift > 1 ? StrictMath.log(lift) / StrictMath.log(corpus.documents() / both) : 0;
    }
}
