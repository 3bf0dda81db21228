package dev.docsim.input;

import java.util.List;
import java.util.regex.Pattern;

/** What a cell of an untyped column looks like. A cell has the first spelling that it matches. */
enum CellSpelling {
    YEAR("\\d{4}"),
    NUMBER("[+-]?(\\d+(\\.\\d*)?|\\.\\d+)([eE][+-]?\\d{1,3})?"),
    /** {@code 1,200}, whose comma may also be a decimal comma. */
    AMBIGUOUS_NUMBER("[+-]?\\d{1,3},\\d{3}"),
    /** {@code 1,200.00} or {@code 1,200,000}. */
    GROUPED_NUMBER("[+-]?\\d{1,3}(,\\d{3})+(\\.\\d+)?"),
    /** A quarter, week, month, day or time in fields of fixed width, whose text order is chronological. */
    ISO_TIME("\\d{4}-?(Q\\d|W\\d\\d)|\\d\\d:\\d\\d(:\\d\\d)?"
            + "|\\d{4}-\\d\\d(-\\d\\d([T ]\\d\\d:\\d\\d(:\\d\\d(\\.\\d+)?)?Z?)?)?"),
    SLASHED_TIME("\\d{4}/\\d\\d(/\\d\\d( \\d\\d:\\d\\d(:\\d\\d)?)?)?"),
    /** Any other number or date: with a currency, a short unit, a month's name, or fields in a local order. */
    LOCAL_VALUE("(?i)[-+−(<>~]?(\\p{Sc} ?|(usd|eur|gbp|chf|jpy) ?)?[-+−]?\\d[\\d\\P{L}]*+(\\p{L}{1,3}+\\P{L}*+)?"
            + "|\\d+[-/.]\\d+[-/.]\\d+[T ]\\d.*|\\d{1,2}\\.? \\p{L}+\\.? \\d{4}"
            + "|((mon|tue|wed|thu|fri|sat|sun)[a-z]*,? )?(\\d{1,2}(st|nd|rd|th)?[-. ]+)?"
            + "(jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|sep(t|tember)?|oct(ober)?"
            + "|nov(ember)?|dec(ember)?)[-., ]+\\d.*"),
    TEXT("(?s).*");

    /** No number or date is longer. */
    private static final int MAX_VALUE_LENGTH = 64;

    private static final List<CellSpelling> ALL = List.of(values());

    private final Pattern pattern;

    CellSpelling(String regex) {
        pattern = Pattern.compile(regex);
    }

    /** Takes a cell without the white space around it. */
    static CellSpelling classify(String cell) {
        return cell.length() > MAX_VALUE_LENGTH
                ? TEXT
                : ALL.stream()
                        .filter(spelling -> spelling.pattern.matcher(cell).matches())
                        .findFirst()
                        .orElseThrow();
    }
}
