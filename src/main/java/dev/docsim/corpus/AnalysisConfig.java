package dev.docsim.corpus;

import static java.util.Objects.requireNonNullElse;

import dev.docsim.analyzer.Analyzer;
import dev.docsim.analyzer.AnalyzerSettings;
import java.io.Serializable;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * The settings that an {@link Analysis} depends on.
 *
 * @param encoding that of plain files, or null to detect it
 * @param degrees whether the weighting needs the graph of words
 * @param stopped whether stop words are counted too, under keys of their own, for {@link Corpus#filtered}
 * @param snippets whether each text's start is kept
 * @param wordSequences whether the {@link CopyEvidence} has each text's words
 * @param embeddings the digest of the model, or {@link #GIVEN}, or empty if there are none
 */
public record AnalysisConfig(
        AnalyzerSettings analysis,
        @Nullable String encoding,
        boolean degrees,
        boolean stopped,
        boolean snippets,
        boolean wordSequences,
        String embeddings)
        implements Serializable {
    /** Raise it when a change to counting changes some content's analysis. */
    private static final int VERSION = 5;

    /** The input has the embeddings. */
    public static final String GIVEN = "given";

    /** Equal when the same text gets the same terms, however it was read and whatever its embedding. */
    public String termsFingerprint() {
        return describeTerms().toHex();
    }

    /** Equal exactly when stored analyses can be reused. */
    public String fingerprint() {
        return describeTerms()
                .add("encoding", requireNonNullElse(encoding, ""))
                .add("snippets", snippets)
                .add("word-sequences", wordSequences)
                .add("embeddings", embeddings)
                .toHex();
    }

    /** Each setting is spelled as the value of its option. */
    private Fingerprint describeTerms() {
        return new Fingerprint()
                .add("version", VERSION)
                .add("analyzer", Analyzer.VERSION)
                .add("terms", StringUtils.join(analysis.kinds(), ","))
                .add("np-filter", analysis.filter().toString())
                .add("shingle-size", analysis.shingleSize())
                .add("language", analysis.language().toString())
                .add("stop-words", analysis.stopWords().toString())
                .add("markup", analysis.markup().toString())
                .add("ignore", analysis.ignored().toString())
                .add("degrees", degrees)
                .add("stopped", stopped);
    }
}
