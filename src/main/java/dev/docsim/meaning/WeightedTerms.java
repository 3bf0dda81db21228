package dev.docsim.meaning;

import dev.docsim.text.Term;
import dev.docsim.text.TermKind;
import it.unimi.dsi.fastutil.floats.FloatArrayList;
import java.io.Serializable;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.Pattern;

/** A text's distinct terms, in order of first occurrence, by their keys and with their weights. */
@SuppressWarnings("ArrayRecordComponent")
public record WeightedTerms(String[] keys, float[] weights) implements Serializable {
    /** A decimal number. One with leading zeros is taken for a code, such as 007, and does not match. */
    private static final Pattern NUMBER =
            Pattern.compile("[+-]?(0|[1-9]\\d{0,2}(,\\d{3})+|[1-9]\\d*)?(\\.\\d+)?(?<=\\d)");

    /** The same, with each number in its shortest spelling, so that 5 and 5.0 are one word. */
    WeightedTerms withPlainNumbers() {
        if (Arrays.stream(keys).allMatch(key -> key.equals(withPlainNumber(key)))) {
            return this;
        }
        Map<String, Float> merged = new LinkedHashMap<>();
        for (int i = 0; i < keys.length; i++) {
            merged.merge(withPlainNumber(keys[i]), weights[i], Float::sum);
        }
        return new WeightedTerms(
                merged.keySet().toArray(String[]::new), new FloatArrayList(merged.values()).toFloatArray());
    }

    private static String withPlainNumber(String key) {
        if (!Character.isDigit(key.charAt(key.length() - 1))
                || Term.kind(key) == TermKind.CHARS
                || !NUMBER.matcher(Term.text(key)).matches()) {
            return key;
        }
        BigDecimal number = new BigDecimal(Term.text(key).replace(",", ""));
        return Term.key(Term.kind(key), number.stripTrailingZeros().toPlainString());
    }

    public int size() {
        return keys.length;
    }
}
