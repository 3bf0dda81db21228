package dev.docsim.command;

import dev.docsim.Plural;
import dev.docsim.UserError;
import dev.docsim.corpus.AnalyzedPart;
import dev.docsim.corpus.SortedDocuments;
import dev.docsim.engine.Rdds;
import dev.docsim.input.file.InputOptions;
import dev.docsim.input.file.Side;
import dev.docsim.join.JoinRequest;
import dev.docsim.join.JoinResult;
import dev.docsim.kernel.ScoredPairs;
import dev.docsim.measure.Scores;
import dev.docsim.pipeline.DocumentPairs;
import dev.docsim.pipeline.Pipeline;
import dev.docsim.pipeline.Points;
import dev.docsim.pipeline.ResultBuilder;
import dev.docsim.pipeline.Workload;
import dev.docsim.report.Links;
import dev.docsim.report.PageContent;
import dev.docsim.result.Column;
import dev.docsim.result.RowSink;
import dev.docsim.result.Rows;
import dev.docsim.vector.WeightedCorpus;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.api.java.JavaRDD;

/** {@code matrix --square}: the first measure as an N×N table, diagonal included. */
final class SquareMatrix {
    private static final int MAX_DOCUMENTS = 10_000;

    private SquareMatrix() {}

    static ResultBuilder run(Pipeline pipeline) {
        SortedDocuments documents = pipeline.readInput();
        double count = (double) documents.count();
        if (count > MAX_DOCUMENTS) {
            throw new UserError(pipeline.get(Matrix.INPUT) + " has " + Plural.number(count)
                    + " documents, and --square takes up to 10,000. Leave it out for a row a pair, or use neighbors.");
        }
        WeightedCorpus corpus = pipeline.weigh(pipeline.analyze(documents, new Workload(count * count, count)));
        JoinResult joined =
                pipeline.join(new JoinRequest.Square(corpus.space().forRanking(), Points.of(corpus, Side.INPUT)));

        JavaRDD<AnalyzedPart> parts = corpus.corpus().parts();
        List<String> ids = Rdds.collectAll(parts.map(
                part -> part.documents(Side.INPUT).mapToObj(part.infos()::id).toList()));
        JavaRDD<Rows> rows =
                DocumentPairs.of(joined.strips(), corpus.corpus()).map(pairs -> sink -> write(pairs, sink));
        List<Column> columns = Column.concat(Column.texts("id"), Column.scores(ids));
        return new ResultBuilder(pipeline, corpus, columns, rows, ids.size())
                .ignoring(InputOptions.KEEP_COLUMNS)
                .answering(
                        "Scored each document with each.",
                        () -> PageContent.ofNeighbors(corpus, joined.strips(), Links.Direction.OF_OWNER, 1));
    }

    private static void write(DocumentPairs documents, RowSink sink) {
        ScoredPairs pairs = documents.pairs();
        List<String> partners = IntStream.range(0, documents.partners().size())
                .mapToObj(documents.partners()::id)
                .toList();
        for (int row = 0; row < pairs.rows(); row++) {
            String id = documents.owners().id(row);
            int diagonal = partners.indexOf(id);
            sink.text(id);
            for (int at = pairs.from(row); at < pairs.to(row); at++) {
                int score = pairs.scores()[0][at];
                // The join leaves out the terms that only this document has, so its score with itself is too low.
                sink.score(pairs.others()[at] == diagonal && score != Scores.UNDEFINED ? Scores.ONE : score);
            }
            sink.endRow();
        }
    }
}
