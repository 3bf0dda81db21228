package dev.docsim.command;

import dev.docsim.Plural;
import dev.docsim.corpus.AnalyzedPart;
import dev.docsim.corpus.SortedDocuments;
import dev.docsim.corpus.TermCounts;
import dev.docsim.corpus.Utf8Order;
import dev.docsim.method.MethodOptions;
import dev.docsim.option.Option;
import dev.docsim.pipeline.Command;
import dev.docsim.pipeline.CommandOptions;
import dev.docsim.pipeline.Pipeline;
import dev.docsim.pipeline.ResultBuilder;
import dev.docsim.pipeline.Workload;
import dev.docsim.report.PageContent;
import dev.docsim.result.Column;
import dev.docsim.result.RowSink;
import dev.docsim.result.Rows;
import dev.docsim.text.Term;
import dev.docsim.vector.Weigher;
import dev.docsim.vector.WeightedCorpus;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.spark.api.java.JavaRDD;

/** Each document's own terms and their weights, by kind and then by term. The numbers of its embedding follow. */
public final class Vectors extends Command {
    public static final Option<String> INPUT = CommandOptions.INPUT;

    public Vectors() {
        super("vectors", "Each document's terms and their weights.");
    }

    @Override
    public ResultBuilder run(Pipeline given) {
        Pipeline pipeline = given.withTermTexts();
        SortedDocuments documents = pipeline.readInput();
        WeightedCorpus corpus = pipeline.weighTerms(pipeline.analyze(documents, Workload.withoutJoin(documents)));
        WeightedCorpus.Model model = corpus.model();
        List<Column> fixed = Column.concat(
                Column.texts("id", "kind", "term"),
                Column.integers("count"),
                Column.of(Column.Type.WEIGHT, List.of("weight")));
        long size = corpus.parts()
                .map(part -> part.source()
                        .distinctPositions()
                        .mapToLong(position -> part.vector(position).values().length
                                + part.source().embedding(position).values().length)
                        .sum())
                .fold(0L, Long::sum);
        JavaRDD<Rows> rows = corpus.corpus().parts().map(part -> sink -> write(part, model.weigher(part), sink));
        return new ResultBuilder(pipeline, corpus, Column.withKept(fixed, corpus.columns()), rows, size)
                .answering(
                        "Weighed " + Plural.of(corpus.vocabulary().size(), "different term") + ".",
                        () -> new PageContent("vectors", PageContent.plainEntries(corpus), Map.of()))
                .using(MethodOptions.WEIGHTING)
                .ignoring(MethodOptions.MEASURE, MethodOptions.WORD_SIMILARITY)
                .ignoring(
                        MethodOptions.EMBEDDING_WEIGHT,
                        MethodOptions.LSA,
                        MethodOptions.LSA_WEIGHT,
                        MethodOptions.SEED);
    }

    private static void write(AnalyzedPart part, Weigher weigher, RowSink sink) {
        String[] keys = part.analyses().dictionary().toArray();
        String[] texts = Arrays.stream(keys).map(Term::text).toArray(String[]::new);
        int[] ranks = ranks(keys);
        for (int position = 0; position < part.size(); position++) {
            String id = part.infos().id(position);
            List<String> cells = part.infos().cells(position);
            TermCounts termCounts = part.termCounts(position);
            float[] weights = weigher.weigh(termCounts);
            // Each long holds a term's rank above its index, so that a primitive sort orders the terms.
            long[] order = new long[termCounts.size()];
            Arrays.setAll(order, i -> (long) ranks[termCounts.terms()[i]] << 32 | i);
            Arrays.sort(order);
            for (long ranked : order) {
                int i = (int) ranked;
                if (!Float.isNaN(weights[i])) {
                    sink.text(id);
                    sink.text(Term.kind(keys[termCounts.terms()[i]]).toString());
                    sink.text(texts[termCounts.terms()[i]]);
                    sink.integer(termCounts.counts()[i]);
                    sink.weight(weights[i]);
                    cells.forEach(sink::text);
                    sink.endRow();
                }
            }
            writeEmbedding(id, part.embedding(position).values(), cells, sink);
        }
    }

    private static void writeEmbedding(String id, float[] values, List<String> cells, RowSink sink) {
        for (int dimension = 0; dimension < values.length; dimension++) {
            sink.text(id);
            sink.text("embedding");
            sink.text(Integer.toString(dimension));
            sink.empty();
            sink.weight(values[dimension]);
            cells.forEach(sink::text);
            sink.endRow();
        }
    }

    private static int[] ranks(String[] keys) {
        int[] order = IntStream.range(0, keys.length).toArray();
        IntArrays.unstableSort(order, (a, b) -> Utf8Order.compare(keys[a], keys[b]));
        int[] ranks = new int[keys.length];
        for (int rank = 0; rank < order.length; rank++) {
            ranks[order[rank]] = rank;
        }
        return ranks;
    }
}
