package dev.docsim.command.classify;

import dev.docsim.UserError;
import dev.docsim.corpus.Corpus;
import dev.docsim.engine.Rdds;
import dev.docsim.input.file.Side;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.spark.api.java.JavaRDD;

/** Checks that documents have labels to learn from or to evaluate on. */
public final class Labels {
    private Labels() {}

    /**
     * Refuses a missing label, and a single class, among the documents or pairs of these inputs.
     *
     * @return the size of each class
     */
    public static Map<String, Long> count(Corpus corpus, Side... sides) {
        String location = Stream.of(sides)
                .map(corpus.input().locations()::get)
                .filter(Objects::nonNull)
                .collect(Collectors.joining(" and "));
        JavaRDD<Map<String, Long>> byPart = corpus.parts()
                .map(part -> Stream.of(sides)
                        .flatMapToInt(part::documents)
                        .mapToObj(part.infos()::label)
                        .collect(Collectors.groupingBy(label -> label.isBlank() ? "" : label, Collectors.counting())));
        Map<String, Long> sizes = new HashMap<>();
        Rdds.collect(byPart).forEach(ofPart -> ofPart.forEach((label, size) -> sizes.merge(label, size, Long::sum)));
        if (sizes.keySet().equals(Set.of(""))) {
            throw new UserError(location
                    + " has no labels. Name their column with --label-column; in a folder, sort the files "
                    + "into a subfolder for each label.");
        }
        if (sizes.containsKey("")) {
            String example = corpus.parts()
                    .flatMap(part -> Stream.of(sides)
                            .flatMapToInt(part::documents)
                            .filter(position -> part.infos().label(position).isBlank())
                            .mapToObj(part.infos()::id)
                            .iterator())
                    .first();
            throw new UserError(location + ": " + sizes.get("") + " without a label, the first being '" + example
                    + "'. Label them, or leave them out.");
        }
        if (sizes.size() < 2) {
            throw new UserError(location + " has only one class, '" + String.join("", sizes.keySet())
                    + "'. Give examples of at least two.");
        }
        return sizes;
    }
}
