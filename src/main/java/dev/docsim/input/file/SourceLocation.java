package dev.docsim.input.file;

import java.io.Serializable;

/**
 * Where something was found.
 *
 * @param line from 1; 0 for a whole file
 */
public record SourceLocation(String file, long line) implements Serializable, Comparable<SourceLocation> {
    @Override
    public int compareTo(SourceLocation other) {
        return file.equals(other.file) ? Long.compare(line, other.line) : file.compareTo(other.file);
    }

    @Override
    public String toString() {
        return line == 0
                ? file
                : file + (file.endsWith(".parquet") || file.endsWith("]") ? ", row " : ", line ") + line;
    }
}
