package dev.docsim.markup;

import java.util.Locale;

/** Whether texts are read as HTML: the values of {@code --markup}. */
public enum Markup {
    /** A table's cell if it looks like HTML, and a file by its type. */
    AUTO,
    HTML,
    NONE;

    /** Goes between a title and a body, or between two columns, so that no word or phrase spans both. */
    public static final String SENTENCE_BREAK = " .\n";

    /** The text that a table's cell stands for. */
    public String textOf(String cell) {
        return switch (this) {
            case AUTO -> HtmlCells.textOf(cell);
            case HTML -> HtmlText.ofPage(cell);
            case NONE -> cell;
        };
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
