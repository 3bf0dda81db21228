package dev.docsim.engine;

import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Iterators that compute one element at a time. A stream's {@code flatMap} would buffer all that an element gives. */
public final class Iterators {
    private Iterators() {}

    /** The supplier's values up to its first null. */
    public static <T> Iterator<T> until(Supplier<@Nullable T> supplier) {
        return Stream.<T>generate(supplier).takeWhile(Objects::nonNull).iterator();
    }

    public static <A, B> Iterator<B> map(Iterator<A> source, Function<A, B> function) {
        return until(() -> source.hasNext() ? function.apply(source.next()) : null);
    }

    /** An iterator over one value, as {@code mapPartitions} wants it. */
    public static <T> Iterator<T> only(T value) {
        return List.of(value).iterator();
    }
}
