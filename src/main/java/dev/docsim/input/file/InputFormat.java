package dev.docsim.input.file;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** The format of an input. {@code DOCUMENTS} means one document per file; the others have one per row. */
public enum InputFormat {
    DOCUMENTS,
    CSV("csv"),
    TSV("tsv", "tab"),
    XLSX("xlsx", "xlsm"),
    XLS("xls"),
    JSONL("jsonl", "ndjson"),
    JSON("json"),
    PARQUET("parquet"),
    LINES;

    @SuppressWarnings("ImmutableEnumChecker")
    private final List<String> extensions;

    InputFormat(String... extensions) {
        this.extensions = List.of(extensions);
    }

    static InputFormat of(SourceFile file) {
        return Arrays.stream(values())
                .filter(format -> format.extensions.contains(file.extension()))
                .findFirst()
                .orElse(DOCUMENTS);
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
