package dev.docsim.corpus;

import java.util.Map;
import java.util.TreeMap;

/**
 * Hashes named settings, to tell whether stored state was computed under the same ones. Names and values are given
 * explicitly, so renaming a class or a field does not change a fingerprint. The order of the calls does not either.
 */
public final class Fingerprint {
    private final Map<String, String> valuesByName = new TreeMap<>();

    public Fingerprint add(String name, String value) {
        valuesByName.put(name, value);
        return this;
    }

    public Fingerprint add(String name, long value) {
        return add(name, Long.toString(value));
    }

    public Fingerprint add(String name, boolean value) {
        return add(name, Boolean.toString(value));
    }

    /** 32 hexadecimal digits. */
    public String toHex() {
        StringBuilder lines = new StringBuilder();
        // The length prefix keeps a value with a line break from being read as two settings.
        valuesByName.forEach((name, value) -> lines.append(name + "=" + value.length() + ":" + value + "\n"));
        return Digest.of(lines.toString()).toString();
    }
}
