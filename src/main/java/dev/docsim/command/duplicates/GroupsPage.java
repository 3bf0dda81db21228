package dev.docsim.command.duplicates;

import dev.docsim.analyzer.AnalyzerSettings;
import dev.docsim.corpus.AnalyzedPart;
import dev.docsim.corpus.SortedDocuments;
import dev.docsim.engine.Rdds;
import dev.docsim.input.document.Document;
import dev.docsim.measure.Scores;
import dev.docsim.pipeline.Pipeline;
import dev.docsim.report.Entry;
import dev.docsim.report.Links;
import dev.docsim.report.PageContent;
import dev.docsim.vector.WeightedCorpus;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.apache.spark.api.java.JavaRDD;

/**
 * The page of {@code duplicates}. It lists the representatives, each linked to its copies, and has their whole texts.
 */
final class GroupsPage {
    private GroupsPage() {}

    static PageContent of(
            Pipeline pipeline, WeightedCorpus corpus, JavaRDD<DuplicateGroups> groups, SortedDocuments documents) {
        JavaRDD<AnalyzedPart> parts = corpus.corpus().parts();
        JavaRDD<Int2ObjectMap<Links>> links = Links.of(
                Rdds.zip(groups, parts, DuplicateGroups::toStrip),
                Links.Direction.OF_BOTH,
                PageContent.MAX_LINKS,
                2,
                parts.getNumPartitions());
        JavaRDD<List<Entry>> entries = Rdds.zip(
                parts.zip(groups).map(both -> both),
                links,
                (both, own) -> own.keySet()
                        .intStream()
                        .sorted()
                        .mapToObj(at -> both._2().canGo(both._1(), at)
                                ? new Entry(
                                        at,
                                        false,
                                        own.get(at).bestScore(),
                                        "",
                                        List.of(own.get(at).partner(0)),
                                        own.get(at))
                                : new Entry(at, true, Scores.UNDEFINED, "", List.of(), own.get(at)))
                        .toList());
        AnalyzerSettings settings = corpus.method().analysis();
        String encoding = pipeline.reader().settings().encoding();
        int storedPartitionCount =
                parts.getNumPartitions() - documents.partitions().getNumPartitions();
        // A stored run has kept only the starts of its texts.
        JavaRDD<List<Document>> readDocuments = storedPartitionCount == 0
                ? documents.partitions()
                : documents
                        .partitions()
                        .union(Rdds.distribute(
                                pipeline.engine().spark(),
                                Collections.nCopies(storedPartitionCount, List.<Document>of())));
        JavaRDD<IntFunction<String>> texts = Rdds.zip(parts, readDocuments, (part, own) -> at -> {
            // A job's run reads its input a second time for this, and it may have changed since.
            Document document = at < own.size() ? own.get(at) : null;
            return document != null && document.info().id().equals(part.infos().id(at))
                    ? document.read(encoding, settings).text()
                    : part.analyses().snippet(part.rows()[at]);
        });
        return new PageContent("duplicates", entries, Map.of(), texts);
    }
}
