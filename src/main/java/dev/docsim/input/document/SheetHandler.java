package dev.docsim.input.document;

import java.util.List;

/** Takes the rows of a workbook's sheet. */
public interface SheetHandler {
    /** Rows come in order, numbered from 1. Those that the file leaves out are empty. */
    void row(long number, List<ExcelCell> cells);

    /** Gives the handler for each sheet. */
    interface Factory {
        SheetHandler forSheet(String name, boolean hidden);
    }
}
