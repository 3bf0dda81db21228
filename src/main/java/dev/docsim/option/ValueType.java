package dev.docsim.option;

import java.util.List;
import java.util.function.DoubleFunction;
import java.util.function.DoublePredicate;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.BooleanUtils;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * The values that an option takes. They are held as text, as the user wrote them, and parsed when they are read.
 *
 * @param expected completes "must be", for the message about a wrong value
 * @param choices the values that have names, for the help and for shell completion
 * @param parser gives null, or throws an {@link IllegalArgumentException}, for a wrong value
 */
public record ValueType<T>(Shape shape, String expected, List<String> choices, Function<String, @Nullable T> parser) {
    /** The form of a value, which decides how the command line, job files and MLlib parameters hold it. */
    public enum Shape {
        FLAG,
        INTEGER,
        NUMBER,
        TEXT,
        /** A comma list. Giving the option again adds to it. */
        NAMES,
        /** One value a line, each from one use of the option. */
        REPEATED
    }

    public static final ValueType<Boolean> FLAG =
            new ValueType<>(Shape.FLAG, "true or false", List.of(), BooleanUtils::toBooleanObject);

    public static final ValueType<String> TEXT = text("some text", value -> value);

    public static final ValueType<List<String>> NAMES = new ValueType<>(
            Shape.NAMES,
            "one or more names with commas between them",
            List.of(),
            value -> value.matches("[\\s,]*") ? null : List.of(value.split(",")));

    public static <T> ValueType<T> text(String expected, Function<String, @Nullable T> parser) {
        return new ValueType<>(Shape.TEXT, expected, List.of(), parser);
    }

    public static <T> ValueType<T> repeated(String expected, Function<List<String>, @Nullable T> parser) {
        Function<String, @Nullable T> parseLines =
                value -> parser.apply(value.lines().toList());
        return new ValueType<>(Shape.REPEATED, expected, List.of(), parseLines);
    }

    public static ValueType<Integer> integer(int min) {
        return integer(min, Integer.MAX_VALUE);
    }

    public static ValueType<Integer> integer(int min, int max) {
        String range = max == Integer.MAX_VALUE ? "of at least " + min : "from " + min + " to " + max;
        return new ValueType<>(Shape.INTEGER, "a whole number " + range, List.of(), value -> {
            double number = Double.parseDouble(value);
            return number >= min && number <= max && number == Math.rint(number) ? (int) number : null;
        });
    }

    public static ValueType<Double> number(int min, int max) {
        return number("a number from " + min + " to " + max, value -> value >= min && value <= max, value -> value);
    }

    public static <T> ValueType<T> number(String expected, DoublePredicate isValid, DoubleFunction<T> convert) {
        return new ValueType<>(Shape.NUMBER, expected, List.of(), value -> {
            double number = Double.parseDouble(value);
            return isValid.test(number) ? convert.apply(number) : null;
        });
    }

    public static <T> ValueType<T> oneOf(T[] values) {
        return oneOf(List.of(values), Object::toString);
    }

    /** Names match in any case. */
    public static <T> ValueType<T> oneOf(List<T> values, Function<T, String> name) {
        List<String> names = values.stream().map(name).toList();
        return new ValueType<>(
                names.stream().allMatch(StringUtils::isNumeric) ? Shape.INTEGER : Shape.TEXT,
                "one of " + String.join(", ", names),
                names,
                value -> values.stream()
                        .filter(each -> name.apply(each).equalsIgnoreCase(value.strip()))
                        .findFirst()
                        .orElse(null));
    }

    /** The type of a comma list of this type's values. Repeated values are dropped. */
    public ValueType<List<T>> several() {
        return new ValueType<>(Shape.TEXT, "a comma list of " + String.join(", ", choices), choices, value -> {
            List<T> items =
                    Stream.of(value.split(",", -1)).map(parser).distinct().toList();
            return items.contains(null) ? null : items;
        });
    }

    /** Makes one value of several that were given: the items of a list, or the uses of a repeated option. */
    public String join(List<String> values) {
        return shape == Shape.REPEATED
                ? values.stream()
                        .map(value -> value.replace("\n", "\\n").replace("\r", "\\r"))
                        .collect(Collectors.joining("\n"))
                : String.join(",", values);
    }
}
