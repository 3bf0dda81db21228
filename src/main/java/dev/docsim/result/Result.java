package dev.docsim.result;

import dev.docsim.report.Report;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * All that a run publishes.
 *
 * @param report null if none is wanted
 * @param pageFacts what the report says of the run, beside its answer, counts and notes
 * @param options every option's effective value, by its long name
 * @param kernel which inner loop ran: {@code vector}, {@code scalar}, both, or {@code none}
 * @param answer what was found, in a sentence or two
 * @param notes advice for the closing summary
 * @param additionalFile null if the command writes none
 */
public record Result(
        String command,
        ResultTable table,
        Supplier<ResultTable> documents,
        Supplier<ResultTable> vocabulary,
        @Nullable Supplier<Report> report,
        Supplier<Map<String, Object>> pageFacts,
        Map<String, String> options,
        String kernel,
        Map<String, Long> counts,
        String answer,
        List<String> notes,
        @Nullable AdditionalFile additionalFile) {

    /** Publishes a result's tables. */
    public interface Publisher<T> {
        T publish(Result result) throws IOException;
    }

    /** Stages the additional file, runs {@code publisher}, and commits the file only if that succeeds. */
    public <T> T publishWith(Publisher<T> publisher) throws IOException {
        if (additionalFile == null) {
            return publisher.publish(this);
        }
        try (AdditionalFile.Staged staged = additionalFile.stage()) {
            T published = publisher.publish(this);
            staged.commit();
            return published;
        }
    }
}
