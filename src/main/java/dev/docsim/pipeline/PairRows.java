package dev.docsim.pipeline;

import dev.docsim.corpus.PackedInfos;
import dev.docsim.input.InputSummary;
import dev.docsim.input.file.Side;
import dev.docsim.input.table.KeptColumn;
import dev.docsim.join.Strip;
import dev.docsim.kernel.ScoredPairs;
import dev.docsim.result.Column;
import dev.docsim.result.ResultTable;
import dev.docsim.result.RowSink;
import dev.docsim.result.Rows;
import dev.docsim.vector.WeightedCorpus;
import java.util.List;
import org.apache.commons.collections4.ListUtils;
import org.apache.spark.api.java.JavaRDD;

/**
 * A row for each pair: both ids, the rank if asked for, the scores, and both documents' kept columns.
 *
 * @param kept how many columns are kept
 */
public record PairRows(DocumentPairs documents, boolean ranked, int kept) implements Rows {
    public static final Column RANK = new Column("rank", Column.Type.INTEGER);

    /**
     * The table of a join's pairs, with a column for each of the method's measures. Ranked pairs also have a nested
     * form, with an object for each document.
     *
     * @param strips as {@link PairRescorer} gives them, with {@code size} pairs
     * @param leading the columns before the scores: two ids, and perhaps the rank
     * @param kept the kept columns, of the first document and then of the second
     */
    public static ResultTable table(
            JavaRDD<Strip> strips, long size, WeightedCorpus corpus, List<Column> leading, List<KeptColumn> kept) {
        List<Column> columns = Column.withKept(
                Column.concat(leading, Column.scores(corpus.method().measureNames())), kept);
        JavaRDD<DocumentPairs> pairs = DocumentPairs.of(strips, corpus.corpus());
        boolean ranked = leading.contains(RANK);
        int keptOfEach = kept.size() / 2;
        ResultTable nested = ranked
                ? NeighborLists.table(
                        pairs, columns, keptOfEach, corpus.counts().documents(Side.INPUT))
                : null;
        return new ResultTable(columns, pairs.map(some -> new PairRows(some, ranked, keptOfEach)), size, nested);
    }

    /** The kept columns of both documents. In each pattern, a star stands for the column's own name. */
    public static List<KeptColumn> keptColumns(WeightedCorpus corpus, String first, String second) {
        InputSummary input = corpus.corpus().input();
        return ListUtils.union(
                KeptColumn.renamed(input.columns(Side.INPUT), first),
                KeptColumn.renamed(input.columns(input.searched()), second));
    }

    @Override
    public void writeTo(RowSink sink) {
        ScoredPairs pairs = documents.pairs();
        String[][] owners = decode(documents.owners());
        String[][] partners = decode(documents.partners());
        for (int row = 0; row < pairs.rows(); row++) {
            for (int at = pairs.from(row); at < pairs.to(row); at++) {
                int partner = pairs.others()[at];
                sink.text(owners[0][row]);
                writeScores(row, at, partners[0][partner], sink);
                writeKept(owners, row, sink);
                writeKept(partners, partner, sink);
                sink.endRow();
            }
        }
    }

    /** Writes the partner's id, the rank and the scores. */
    void writeScores(int row, int at, String partner, RowSink sink) {
        sink.text(partner);
        if (ranked) {
            sink.integer(at - documents.pairs().from(row) + 1L);
        }
        for (int[] scores : documents.pairs().scores()) {
            sink.score(scores[at]);
        }
    }

    /** The documents' ids, and then each kept column. */
    private String[][] decode(PackedInfos infos) {
        String[][] columns = new String[1 + kept][infos.size()];
        for (int document = 0; document < infos.size(); document++) {
            columns[0][document] = infos.id(document);
            List<String> cells = kept == 0 ? List.of() : infos.cells(document);
            for (int column = 1; column <= kept; column++) {
                columns[column][document] = cells.get(column - 1);
            }
        }
        return columns;
    }

    private void writeKept(String[][] columns, int document, RowSink sink) {
        for (int column = 1; column <= kept; column++) {
            sink.text(columns[column][document]);
        }
    }
}
