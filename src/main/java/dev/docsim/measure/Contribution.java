package dev.docsim.measure;

import java.io.Serializable;

/** One summand of a score: a term's, LSA's, the embedding's or a correction, as {@code kind} says. */
public record Contribution(String kind, String term, double contribution) implements Serializable {
    public static Contribution correction(String reason, double contribution) {
        return new Contribution("correction", "(" + reason + ")", contribution);
    }

    public static Contribution ofEmbedding(double contribution) {
        return new Contribution("embedding", "(embedding)", contribution);
    }
}
