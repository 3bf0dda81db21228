package dev.docsim.input.file;

import dev.docsim.option.ValueType;
import java.io.Serializable;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The columns that make a document's text, as in {@code title:2,body}.
 *
 * @param weights one for each column; empty if none has a number, and the columns are joined into one text
 */
public record TextColumns(List<String> names, List<Float> weights) implements Serializable {
    public static final TextColumns DEFAULT = new TextColumns(List.of("text"), List.of());

    public static final ValueType<TextColumns> TYPE = new ValueType<>(
            ValueType.Shape.NAMES,
            "names with commas between them, each with or without a weight from 0.001 to 1000, as in title:2,body",
            List.of(),
            TextColumns::parse);

    private static final Pattern WEIGHTED = Pattern.compile("(?s)(.+):\\s*(-?\\d*\\.?\\d+)\\s*");

    private static @Nullable TextColumns parse(String value) {
        List<String> items = ValueType.NAMES.parser().apply(value);
        if (items == null) {
            return null;
        }
        List<Matcher> parsed = items.stream().map(WEIGHTED::matcher).toList();
        if (parsed.stream().noneMatch(Matcher::matches)) {
            return new TextColumns(items, List.of());
        }
        List<String> names = IntStream.range(0, items.size())
                .mapToObj(i -> parsed.get(i).matches() ? parsed.get(i).group(1) : items.get(i))
                .toList();
        List<Float> weights = parsed.stream()
                .map(item -> item.matches() ? Float.parseFloat(item.group(2)) : 1)
                .toList();
        return weights.stream().allMatch(weight -> weight >= 0.001f && weight <= 1000)
                ? new TextColumns(names, weights)
                : null;
    }
}
