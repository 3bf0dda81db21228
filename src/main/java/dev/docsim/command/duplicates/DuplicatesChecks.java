package dev.docsim.command.duplicates;

import dev.docsim.UserError;
import dev.docsim.corpus.SortedDocuments;
import dev.docsim.input.document.Document;
import dev.docsim.input.file.InputOverlap;
import dev.docsim.method.EmbeddingBlend;
import dev.docsim.option.Options;
import dev.docsim.pipeline.Pipeline;
import dev.docsim.pipeline.StoredRun;
import dev.docsim.state.StoredCorpus;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Refuses the runs of {@code duplicates} whose answer would be wrong without showing it. */
final class DuplicatesChecks {
    private DuplicatesChecks() {}

    /** Some models give unrelated texts a cosine above 0.8, so no default threshold suits embeddings. */
    static void checkThreshold(Options options) {
        if (EmbeddingBlend.of(options) != null && !options.isGiven(Duplicates.MIN_SCORE)) {
            throw new UserError("With an embedding, duplicates needs --min-score, because some models score unrelated "
                    + "texts above the default of 0.8. Read the scores that 'docsim neighbors' gives with the same "
                    + "options, and choose a threshold above those of distinct documents.");
        }
    }

    /** Refuses an {@code --against} that holds documents of the input, since each would be a copy of itself. */
    static void checkDisjoint(Pipeline pipeline, String against) throws IOException {
        String input = pipeline.get(Duplicates.INPUT);
        if (pipeline.engine().storage().isSame(input, against)) {
            throw new UserError("--against is the input itself, so every document would be a copy. Leave it out.");
        }
        Optional<String> commonFile =
                InputOverlap.findCommonFile(pipeline.engine().storage(), pipeline.options(), input, against);
        if (commonFile.isPresent()) {
            throw new UserError("--against " + against + " contains the input's file " + commonFile.get()
                    + ", so its documents would be copies of themselves. Name only the other files, by a path or a "
                    + "pattern in quotes.");
        }
    }

    static void checkSearchable(StoredRun run) throws IOException {
        Pipeline pipeline = run.pipeline();
        checkThreshold(pipeline.options());
        Map<String, String> runOptions = run.result().manifest().options();
        String searchedLocation =
                runOptions.getOrDefault(Duplicates.AGAINST.name(), runOptions.get(Duplicates.INPUT.name()));
        if (searchedLocation != null
                && pipeline.engine().storage().isSame(pipeline.get(Duplicates.INPUT), searchedLocation)) {
            throw new UserError(
                    "--against " + run.location() + " is a run over the input itself, so its documents would "
                            + "be copies of themselves. Leave it out, or give only the new documents as the input.");
        }
        if (pipeline.method().ranksByContainment()
                && !run.result().manifest().state().containsKey(StoredCorpus.ANALYZER_VERSION)) {
            throw new UserError(
                    "--against " + run.location() + " has not stored the order of its words, which containment "
                            + "needs to prove a copy. Run the job again, or name the corpus itself as --against.");
        }
    }

    /** Refuses an input that is one file of text. It is usually an export of many records, such as RIS or mbox. */
    static void checkSeveralDocuments(SortedDocuments documents) {
        if (documents.count() != 1) {
            return;
        }
        List<String> files = documents
                .input()
                .batches()
                .flatMap(batch -> batch.stream()
                        .filter(document ->
                                document.form() != Document.Form.IGNORED && document.form() != Document.Form.UNREADABLE)
                        .filter(document -> document.info().location().line() == 0)
                        .map(document -> document.info().location().file())
                        .iterator())
                .collect();
        if (!files.isEmpty()) {
            throw new UserError(files.get(0) + " is read as a single document, so there is nothing to compare it with. "
                    + "If it holds many records, as RIS, BibTeX and mbox files do, export them as CSV or as one file "
                    + "each. For a text on each line, add --input-format lines.");
        }
    }
}
