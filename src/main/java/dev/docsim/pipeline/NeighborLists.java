package dev.docsim.pipeline;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.docsim.output.format.CsvWriter;
import dev.docsim.output.format.Format;
import dev.docsim.output.format.TextWriter;
import dev.docsim.result.Column;
import dev.docsim.result.ResultTable;
import dev.docsim.result.RowSink;
import dev.docsim.result.Rows;
import java.io.ByteArrayOutputStream;
import java.util.List;
import org.apache.spark.api.java.JavaRDD;

/**
 * A row for each document, also for one without neighbours: its id, its kept columns, and its neighbours as a JSON
 * array.
 *
 * @param listColumns the fields of each neighbour's object
 */
record NeighborLists(PairRows pairs, List<Column> listColumns) implements Rows {
    /** Takes the columns of the {@link PairRows}, which end in so many kept ones for each of the two documents. */
    static ResultTable table(JavaRDD<DocumentPairs> pairs, List<Column> flat, int kept, long documents) {
        int firstKept = flat.size() - 2 * kept;
        List<Column> listColumns =
                Column.concat(flat.subList(1, firstKept), flat.subList(firstKept + kept, flat.size()));
        List<Column> columns = Column.concat(
                flat.subList(0, 1),
                flat.subList(firstKept, firstKept + kept),
                List.of(new Column("neighbors", Column.Type.LITERAL)));
        return new ResultTable(
                columns, pairs.map(some -> new NeighborLists(new PairRows(some, true, kept), listColumns)), documents);
    }

    @Override
    public void writeTo(RowSink sink) {
        DocumentPairs documents = pairs.documents();
        ByteArrayOutputStream lines = new ByteArrayOutputStream();
        TextWriter objects = Format.JSONL.writer(listColumns, CsvWriter.Escaping.QUOTES, lines);
        for (int row = 0; row < documents.pairs().rows(); row++) {
            lines.reset();
            for (int at = documents.pairs().from(row); at < documents.pairs().to(row); at++) {
                int partner = documents.pairs().others()[at];
                pairs.writeScores(row, at, documents.partners().id(partner), objects);
                documents.partners().cells(partner).subList(0, pairs.kept()).forEach(objects::text);
                objects.endRow();
            }
            objects.flush();
            sink.text(documents.owners().id(row));
            documents.owners().cells(row).subList(0, pairs.kept()).forEach(sink::text);
            sink.text("[" + lines.toString(UTF_8).strip().replace('\n', ',') + "]");
            sink.endRow();
        }
    }
}
