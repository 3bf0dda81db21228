package dev.docsim.output.format;

import dev.docsim.Plural;
import dev.docsim.UserError;
import dev.docsim.result.Column;
import dev.docsim.result.Rows;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/** How a table is written; the name is also the files' extension. */
public enum Format {
    CSV,
    TSV,
    JSONL,
    PARQUET,

    /** One array. */
    JSON,
    XLSX;

    /** The formats whose parts are files of their own, as a result folder needs them. */
    public static final List<Format> IN_PARTS = List.of(CSV, TSV, JSONL, PARQUET);

    /** The format that a file's name asks for, if any. */
    public static Optional<Format> ofFile(String name) {
        return Arrays.stream(values())
                .filter(format -> name.toLowerCase(Locale.ROOT).endsWith("." + format))
                .findFirst();
    }

    /** Refuses more rows than the format can hold. */
    public void checkRows(double rows, String remedy) {
        if (this == XLSX && rows > ExcelFile.MAX_ROWS) {
            throw new UserError("The result would have " + Plural.number(rows) + " rows, and an Excel sheet holds "
                    + Plural.number(ExcelFile.MAX_ROWS) + " below its header. " + remedy);
        }
    }

    /** How a result with these columns is written. */
    public PartFormat<Rows> of(List<Column> columns) {
        return of(columns, CsvWriter.Escaping.FORMULAS);
    }

    public PartFormat<Rows> of(List<Column> columns, CsvWriter.Escaping escaping) {
        checkNames(columns);
        return switch (this) {
            case CSV, TSV, JSONL -> new TextFile(this + "", out -> writer(columns, escaping, out));
            case JSON -> new JsonArrayFile(JSONL.of(columns));
            case PARQUET -> new ParquetFile(columns);
            case XLSX -> new ExcelFile(columns);
        };
    }

    /** For CSV, TSV and JSON Lines. */
    public TextWriter writer(List<Column> columns, CsvWriter.Escaping escaping, OutputStream out) {
        checkNames(columns);
        return this == JSONL ? new JsonLinesWriter(columns, out) : new CsvWriter(columns, delimiter(), escaping, out);
    }

    char delimiter() {
        return this == TSV ? '\t' : ',';
    }

    /** Only a spreadsheet can have two columns of one name, as a square matrix has if a document's id is "id". */
    private void checkNames(List<Column> columns) {
        Set<String> names = new HashSet<>();
        for (Column column : columns) {
            if (!names.add(column.name()) && !Set.of(CSV, TSV, XLSX).contains(this)) {
                throw new UserError("The result has two columns named '" + column.name() + "', which " + this
                        + " cannot hold. Use CSV.");
            }
        }
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
