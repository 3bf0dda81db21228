package dev.docsim.command.cluster;

import dev.docsim.embedding.Embedding;
import dev.docsim.engine.BroadcastValue;
import dev.docsim.vector.LsaBasis;
import dev.docsim.vector.WeightedPart;
import java.io.Serializable;

/**
 * The unit vectors that k-means groups: a document's LSA topics, and its embedding if the method has one.
 *
 * @param embeddingWeight 0 without an embedding
 */
record Directions(BroadcastValue<LsaBasis> topics, int embeddingSize, double embeddingWeight) implements Serializable {
    int size() {
        return topics.get().dimensions() + embeddingSize;
    }

    /** Empty if the document has neither. */
    float[] of(WeightedPart part, int position) {
        float[] ofTopics = topics.get().direction(part.vector(position));
        if (embeddingWeight == 0) {
            return ofTopics;
        }
        Embedding embedding = part.source().embedding(position);
        double topicShare = ofTopics.length == 0 ? 0 : 1 - embeddingWeight;
        double total = topicShare + (embedding.isEmpty() ? 0 : embeddingWeight);
        float[] both = new float[total == 0 ? 0 : size()];
        for (int i = 0; topicShare > 0 && i < ofTopics.length; i++) {
            both[embeddingSize + i] = (float) (ofTopics[i] * Math.sqrt(topicShare / total));
        }
        double scale = Math.sqrt(embeddingWeight / total) / embedding.norm();
        for (int i = 0; i < embedding.values().length; i++) {
            both[i] = (float) (embedding.values()[i] * scale);
        }
        return both;
    }
}
