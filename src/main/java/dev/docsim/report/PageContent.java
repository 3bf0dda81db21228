package dev.docsim.report;

import dev.docsim.corpus.AnalyzedPart;
import dev.docsim.engine.Rdds;
import dev.docsim.input.file.Side;
import dev.docsim.join.Strip;
import dev.docsim.vector.WeightedCorpus;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.apache.spark.api.java.JavaRDD;
import org.jspecify.annotations.Nullable;

/**
 * What a command's page shows.
 *
 * @param view the name of the script that shows it
 * @param entries for each of the corpus's partitions, by position; null for a page without documents
 * @param figures are true of the whole result, and become JSON
 * @param fullTexts for each partition, each position's whole text; null if the texts' starts are enough
 */
public record PageContent(
        String view,
        @Nullable JavaRDD<List<Entry>> entries,
        Map<String, ?> figures,
        @Nullable JavaRDD<IntFunction<String>> fullTexts) {
    static final String NEIGHBORS = "neighbors";

    /** A page lists no more partners for a document. */
    public static final int MAX_LINKS = 20;

    public PageContent(String view, @Nullable JavaRDD<List<Entry>> entries, Map<String, ?> figures) {
        this(view, entries, figures, null);
    }

    /** Each of the input's documents with its best partners among these pairs, which have so many scores. */
    public static PageContent ofNeighbors(
            WeightedCorpus corpus, JavaRDD<Strip> pairs, Links.Direction direction, int width) {
        JavaRDD<AnalyzedPart> parts = corpus.corpus().parts();
        JavaRDD<Int2ObjectMap<Links>> links = Links.of(pairs, direction, MAX_LINKS, width, parts.getNumPartitions());
        return new PageContent(
                NEIGHBORS,
                Rdds.zip(
                        parts,
                        links,
                        (part, own) -> part.documents(Side.INPUT)
                                .mapToObj(at -> Entry.of(at, own.get(at)))
                                .toList()),
                Map.of());
    }

    /** The input's documents, of which nothing more is known. */
    public static JavaRDD<List<Entry>> plainEntries(WeightedCorpus corpus) {
        return corpus.corpus()
                .parts()
                .map(part -> part.documents(Side.INPUT)
                        .mapToObj(at -> Entry.of(at, Links.NONE))
                        .toList());
    }
}
