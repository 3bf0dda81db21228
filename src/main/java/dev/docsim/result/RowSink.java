package dev.docsim.result;

/** Receives rows cell by cell, in the columns' order. */
public interface RowSink {
    void text(String value);

    void integer(long value);

    /** A published score; see {@link dev.docsim.measure.Scores}. An undefined one is an empty cell. */
    void score(int value);

    void weight(float value);

    void number(double value);

    /** A cell of any type without a value. */
    void empty();

    void endRow();
}
