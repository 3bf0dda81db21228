package dev.docsim.corpus;

import dev.docsim.analyzer.WordSequence;
import dev.docsim.input.document.Document;
import java.io.Serializable;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/**
 * What decides, beside its score, whether a document is a copy of another.
 *
 * @param blockingKey two documents can be copies only if they agree in it; 0 for an ordinary text
 * @param wordHashes the {@link WordSequence}, if a copy must share a run of {@link #MIN_WORDS} words with it;
 *     otherwise empty
 */
@SuppressWarnings("ArrayRecordComponent")
public record CopyEvidence(long blockingKey, int[] wordHashes) implements Serializable {
    /** Fewer words than this do not prove that two texts have a common source. */
    public static final int MIN_WORDS = 8;

    private static final int[] NO_WORDS = {};

    static final CopyEvidence NONE = new CopyEvidence(0, NO_WORDS);

    /** Finds the evidence of one document after another. Not thread-safe. */
    static final class Extractor {
        private final AnalysisConfig config;
        private WordSequence.@Nullable Extractor wordExtractor;

        Extractor(AnalysisConfig config) {
            this.config = config;
        }

        /** Takes a document's form, the digest of its bytes, and its text as it is analyzed. */
        CopyEvidence extract(Document.Form form, Digest bytes, Document.ExtractedText extracted) {
            boolean mayHaveImages = form == Document.Form.RICH_FILE || form == Document.Form.WORKBOOK_FILE;
            if (mayHaveImages && hasFewWords(extracted.text())) {
                return new CopyEvidence(bytes.high() | 1, NO_WORDS);
            }
            if (!config.wordSequences()) {
                return extracted.attachmentHash() == 0 ? NONE : new CopyEvidence(extracted.attachmentHash(), NO_WORDS);
            }
            WordSequence sequence = extractWords(extracted.text());
            return sequence.wordHashes().length < MIN_WORDS
                    ? new CopyEvidence(extracted.attachmentHash() + sequence.tokenHash(), NO_WORDS)
                    : new CopyEvidence(extracted.attachmentHash(), sequence.wordHashes());
        }

        /** A repeated line counts once, since a scanner stamps the same one on every page. */
        private boolean hasFewWords(String text) {
            Iterator<String> lines = text.lines().map(String::strip).distinct().iterator();
            int wordCount = 0;
            while (wordCount < MIN_WORDS && lines.hasNext()) {
                wordCount += extractWords(lines.next()).wordHashes().length;
            }
            return wordCount < MIN_WORDS;
        }

        private WordSequence extractWords(String text) {
            if (wordExtractor == null) {
                wordExtractor = new WordSequence.Extractor(config.analysis().language());
            }
            return wordExtractor.extract(text);
        }
    }
}
