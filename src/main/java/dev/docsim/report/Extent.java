package dev.docsim.report;

import java.util.Locale;

/** How many of the documents a report has. */
public enum Extent {
    NONE,
    SAMPLE,
    FULL;

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
