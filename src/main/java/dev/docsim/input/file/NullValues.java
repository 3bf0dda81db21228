package dev.docsim.input.file;

import dev.docsim.option.ValueType;
import java.io.Serializable;
import java.util.List;
import java.util.stream.Stream;

/** The markers that stand for a missing value, such as {@code N/A}. They match in their exact case. */
public record NullValues(List<String> markers) implements Serializable {
    public static final NullValues NONE = new NullValues(List.of());

    static final ValueType<NullValues> TYPE = new ValueType<>(
            ValueType.Shape.NAMES,
            "markers with commas between them",
            List.of(),
            list -> new NullValues(Stream.of(list.split(","))
                    .map(String::strip)
                    .filter(marker -> !marker.isEmpty())
                    .toList()));

    /** Whether {@code cell} is only a marker, with or without surrounding whitespace. */
    public boolean isMarker(String cell) {
        return markers.contains(cell.strip());
    }

    /** Returns {@code cell}, or the empty string if it is a marker. */
    public String removeMarker(String cell) {
        return isMarker(cell) ? "" : cell;
    }
}
