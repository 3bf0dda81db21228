package dev.docsim.input.table;

import dev.docsim.input.table.NestedValue.Scalar;
import java.io.Serializable;

/**
 * A value on its way from an input to an output. Between the two it is held as one {@linkplain #encode string}.
 *
 * @param text the value as CSV shows it
 */
public record Cell(Kind kind, String text) implements Serializable {
    public static final Cell NULL = new Cell(Kind.NULL, "");

    /** A Unicode noncharacter, which starts an encoded cell that has a tag. */
    private static final char TAG_PREFIX = '\uFDD0';

    private static final Kind[] KINDS = Kind.values();

    /** The tags are stored in a job's state, and must not change. */
    public enum Kind {
        NULL('n'),
        /** A string, or a cell of a format without types. */
        TEXT('t'),
        /** A string such as N/A. It is null in a column whose type cannot hold it. */
        NULL_MARKER('m'),
        /** A finite number, a boolean, or a nested value in JSON. */
        LITERAL('l'),
        /** A typed value that JSON writes as a string: a time, a number that is not finite, or bytes in base64. */
        QUOTED('q');

        private final char tag;

        Kind(char tag) {
            this.tag = tag;
        }
    }

    public static Cell ofText(String text) {
        return new Cell(Kind.TEXT, text);
    }

    static Cell of(NestedValue value) {
        if (!(value instanceof Scalar scalar)) {
            return new Cell(Kind.LITERAL, value.toJson());
        }
        String text = scalar.text();
        return switch (scalar.type()) {
            case TEXT, TEXT_OR_TIME -> ofText(text);
            case BINARY -> new Cell(Kind.QUOTED, text);
            case NONE, FLOATING -> {
                boolean isLiteral = ColumnType.DOUBLE.matches(text) || ColumnType.BOOLEAN.matches(text);
                yield text.isEmpty() ? NULL : new Cell(isLiteral ? Kind.LITERAL : Kind.QUOTED, text);
            }
        };
    }

    public boolean isNested() {
        return kind == Kind.LITERAL && (text.charAt(0) == '[' || text.charAt(0) == '{');
    }

    public boolean isBoolean() {
        return kind == Kind.LITERAL && Character.isLetter(text.charAt(0));
    }

    /** Whether the value is null in a column whose type is not text. */
    public boolean isMissing() {
        return kind == Kind.NULL || kind == Kind.NULL_MARKER || (kind == Kind.TEXT && text.isEmpty());
    }

    /** A text encodes as itself, unless it starts like a tag. */
    public String encode() {
        return kind == Kind.TEXT && !hasTag(text) ? text : "" + TAG_PREFIX + kind.tag + text;
    }

    public static Cell decode(String encoded) {
        if (hasTag(encoded)) {
            for (Kind kind : KINDS) {
                if (kind.tag == encoded.charAt(1)) {
                    return new Cell(kind, encoded.substring(2));
                }
            }
        }
        return ofText(encoded);
    }

    private static boolean hasTag(String text) {
        return text.length() > 1 && text.charAt(0) == TAG_PREFIX;
    }
}
