package dev.docsim.input.table;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.docsim.input.document.Document;
import dev.docsim.input.document.DocumentInfo;
import dev.docsim.input.file.NullValues;
import dev.docsim.input.file.Side;
import dev.docsim.input.file.SkipReason;
import dev.docsim.input.file.TextColumns;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** The two ways in which a table's rows become documents. */
public final class RowMappers {
    private static final int MAX_TITLE_LENGTH = 160;

    private RowMappers() {}

    /** One document a row; without an {@code id} column, its id is the row's number. */
    public record Single(
            Side side,
            @Nullable String id,
            TextColumns texts,
            String label,
            @Nullable String title,
            DocumentCells cells,
            List<String> same)
            implements Table.RowMapper {
        @Override
        public void map(Row row, long number, List<Document> documents) {
            String name = id == null ? Long.toString(number) : row.cell(id);
            if (row.skip() != null || name.isBlank()) {
                SkipReason noId = SkipReason.unreadable("its '" + id + "' is empty; give every row an id");
                documents.add(skipped(row, side, Objects.requireNonNullElse(row.skip(), noId)));
                return;
            }
            NullValues nullValues = cells.nullValues();
            DocumentInfo info = new DocumentInfo(
                    wellFormed(name),
                    side,
                    0,
                    row.cell(label, nullValues),
                    title == null ? "" : StringUtils.abbreviate(row.cell(title, nullValues), "…", MAX_TITLE_LENGTH),
                    cells.readCells(row),
                    row.stratum(same, nullValues),
                    row.location(),
                    row.decoding());
            documents.add(Document.of(info, readTexts(row, texts.names(), nullValues), texts.weights()));
        }
    }

    /**
     * One pair a row.
     *
     * @param everyRow whether a broken row also gives an empty pair, so that the later rows keep their places
     */
    public record Pair(Side side, List<String> texts, String label, DocumentCells cells, boolean everyRow)
            implements Table.RowMapper {
        @Override
        public void map(Row row, long number, List<Document> documents) {
            if (row.skip() != null) {
                documents.add(skipped(row, side, row.skip()));
                if (!everyRow || row.location().line() == 0) {
                    return;
                }
            }
            String id = (side == Side.TRAINING ? "train " : "") + number;
            DocumentInfo info = new DocumentInfo(
                    id,
                    side,
                    number,
                    row.cell(label, cells.nullValues()),
                    "",
                    cells.readCells(row),
                    0,
                    row.location(),
                    row.decoding());
            byte[] first = row.cell(texts.get(0), cells.nullValues()).getBytes(UTF_8);
            byte[] second = row.cell(texts.get(1), cells.nullValues()).getBytes(UTF_8);
            documents.add(new Document(info, Document.Form.TEXT, first, second, new float[0]));
        }
    }

    private static Document skipped(Row row, Side side, SkipReason skip) {
        return Document.skipped(DocumentInfo.of(row.location().toString(), side, row.location()), skip);
    }

    private static List<String> readTexts(Row row, List<String> columns, NullValues nullValues) {
        String[] cells = new String[columns.size()];
        Arrays.setAll(cells, i -> row.cell(columns.get(i), nullValues));
        return List.of(cells);
    }

    /** Ids are published in UTF-8, which has no half surrogates; two that differ only there must count as repeats. */
    private static String wellFormed(String id) {
        return new String(id.getBytes(UTF_8), UTF_8);
    }
}
