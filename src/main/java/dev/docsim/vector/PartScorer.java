package dev.docsim.vector;

import dev.docsim.corpus.Digest;
import dev.docsim.corpus.PairCorpus;
import dev.docsim.kernel.WeightVector;
import dev.docsim.method.PairScorer;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One partition's documents, as a {@link PairScorer} takes them. */
public final class PartScorer {
    private final WeightedPart part;
    private final WeightedCorpus.Model model;
    private @Nullable Weigher weigher;

    /**
     * A copy of a document that can be sent to the driver. Its features are empty unless the method has an aggregate.
     */
    public record DetachedText(WeightVector vector, PairScorer.Features features, Digest identity)
            implements PairScorer.Text, Serializable {}

    public PartScorer(WeightedPart part, WeightedCorpus.Model model) {
        this.part = part;
        this.model = model;
    }

    /** For each measure, the score of each pair. */
    public int[][] scores(List<PairCorpus.Pair> pairs) {
        List<PairScorer.Text> texts = new ArrayList<>();
        List<PairScorer.Pair> indices = new ArrayList<>();
        for (PairCorpus.Pair pair : pairs) {
            indices.add(new PairScorer.Pair(texts.size(), texts.size() + 1));
            texts.add(textAt(pair.first()));
            texts.add(textAt(pair.second()));
        }
        return model.scorer().scores(texts, indices);
    }

    public DetachedText copy(int position) {
        PairScorer.Features features =
                model.method().aggregates().isEmpty() ? PairScorer.Features.NONE : features(position);
        return new DetachedText(part.vector(position), features, part.source().text(position));
    }

    public PairScorer.Features features(int position) {
        if (weigher == null) {
            weigher = model.weigher(part.source());
        }
        return new PairScorer.Features(
                weigher.weightedTerms(part.source().termCounts(position)),
                part.source().embedding(position));
    }

    public PairScorer.Text textAt(int position) {
        return new PairScorer.Text() {
            @Override
            public WeightVector vector() {
                return part.vector(position);
            }

            @Override
            public PairScorer.Features features() {
                return PartScorer.this.features(position);
            }

            @Override
            public Digest identity() {
                return part.source().text(position);
            }
        };
    }
}
