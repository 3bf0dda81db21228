package dev.docsim.report;

import dev.docsim.measure.Scores;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a command has found about one document.
 *
 * @param listed whether the page's list has it. A sample is one of these, with the documents that they link to
 * @param score counts in the histogram, unless it is {@link Scores#UNDEFINED}
 * @param category is counted, unless it is empty
 * @param facts further values, which the command's script knows by their places
 */
public record Entry(int position, boolean listed, int score, String category, List<@Nullable Object> facts, Links links)
        implements Serializable {

    /** A document in the list, with the score of its first link. */
    public static Entry of(int position, Links links) {
        return new Entry(position, true, links.bestScore(), "", List.of(), links);
    }
}
