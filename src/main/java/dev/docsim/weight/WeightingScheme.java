package dev.docsim.weight;

import static java.util.Objects.requireNonNullElse;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The weightings, by the names that options use. */
public enum WeightingScheme {
    LOG_TFIDF,
    TFIDF,
    TF,
    RSJ,
    BM25,
    TW_IDF,
    TERM_DEPTH;

    /** The formula; a null parameter takes its default. */
    public Weighting with(@Nullable Double k1, @Nullable Double b) {
        return switch (this) {
            case LOG_TFIDF -> new LogTfIdf();
            case TFIDF -> new TfIdf();
            case TF -> new Tf();
            case RSJ -> new Rsj();
            case BM25 -> new Bm25(requireNonNullElse(k1, 1.2), requireNonNullElse(b, 0.75));
            case TW_IDF -> new TwIdf(requireNonNullElse(b, 0.003));
            case TERM_DEPTH -> new TermDepth();
        };
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
