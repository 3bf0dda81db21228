package dev.docsim.engine;

import java.util.AbstractList;
import java.util.List;
import java.util.function.IntFunction;

/** A list that makes each element when it is asked for. It cannot be shipped or cached. */
public final class LazyList {
    private LazyList() {}

    public static <T> List<T> of(int size, IntFunction<T> elements) {
        return new AbstractList<>() {
            @Override
            public T get(int index) {
                return elements.apply(index);
            }

            @Override
            public int size() {
                return size;
            }
        };
    }
}
