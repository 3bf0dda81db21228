package dev.docsim.output.format;

import java.io.OutputStream;

/** Writes each row's one text as a line. */
final class LineWriter extends TextWriter {
    LineWriter(OutputStream out) {
        super(out);
    }

    @Override
    public void text(String value) {
        cell().append(value);
    }

    @Override
    String cellPrefix(int index) {
        return "";
    }

    @Override
    String emptyCell() {
        return "";
    }

    @Override
    String lineEnd() {
        return "\n";
    }
}
