package dev.docsim.input;

import dev.docsim.UserError;
import dev.docsim.engine.Iterators;
import dev.docsim.engine.Rdds;
import dev.docsim.input.document.Document;
import dev.docsim.input.file.SourceLocation;
import dev.docsim.option.Option;
import java.io.Serializable;
import java.math.BigDecimal;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/**
 * Finds out how a column without a type can be ordered. One cell in another spelling, such as {@code 1,200.00}, makes a
 * column of numbers or dates text, and its text order would put 9 above 100.
 */
public final class TextColumnProfile implements Serializable {
    /** A column of values may have a few markers, such as "unknown", however often they occur. */
    private static final int MAX_DISTINCT_MARKERS = 10;

    private static final Set<CellSpelling> NUMBERS = EnumSet.range(CellSpelling.YEAR, CellSpelling.GROUPED_NUMBER);

    /** How many cells have a spelling, and the first of them. */
    private record Tally(long count, SourceLocation location, String cell) implements Serializable {
        Tally plus(Tally other) {
            Tally first = location.compareTo(other.location) <= 0 ? this : other;
            return new Tally(count + other.count, first.location, first.cell);
        }
    }

    private final String column;
    private final Map<CellSpelling, Tally> tallies = new EnumMap<>(CellSpelling.class);

    /** Filled up to one more than {@link #MAX_DISTINCT_MARKERS}. */
    private final Set<String> distinctTexts = new HashSet<>();

    /** The lengths of the cells that are only digits, and -1 if there is any other cell. */
    private final Set<Integer> digitCounts = new HashSet<>();

    private TextColumnProfile(String column) {
        this.column = column;
    }

    /** Runs a job over the cells of {@code column}, which have {@code cellsAfter} cells after them in each document. */
    public static TextColumnProfile compute(Input input, String column, int cellsAfter) {
        TextColumnProfile profile = new TextColumnProfile(column);
        Rdds.collect(input.batches().mapPartitions(batches -> {
                    TextColumnProfile partial = new TextColumnProfile(column);
                    batches.forEachRemaining(batch -> batch.forEach(document -> partial.add(document, cellsAfter)));
                    return Iterators.only(partial);
                }))
                .forEach(profile::addAll);
        return profile;
    }

    private void add(Document document, int cellsAfter) {
        if (document.form() == Document.Form.IGNORED || document.form() == Document.Form.UNREADABLE) {
            return;
        }
        List<String> cells = document.info().cells();
        String cell = cells.get(cells.size() - 1 - cellsAfter).strip();
        if (cell.isEmpty()) {
            return;
        }
        CellSpelling spelling = CellSpelling.classify(cell);
        tallies.merge(spelling, new Tally(1, document.info().location(), cell), Tally::plus);
        digitCounts.add(StringUtils.isNumeric(cell) ? cell.length() : -1);
        if (spelling == CellSpelling.TEXT && distinctTexts.size() <= MAX_DISTINCT_MARKERS) {
            distinctTexts.add(cell);
        }
    }

    private void addAll(TextColumnProfile other) {
        other.tallies.forEach((spelling, tally) -> tallies.merge(spelling, tally, Tally::plus));
        distinctTexts.addAll(other.distinctTexts);
        digitCounts.addAll(other.digitCounts);
    }

    /** Whether the cells are words or codes, or else values whose text order is the order of their values. */
    public boolean hasValidTextOrder() {
        long textCount = count(Set.of(CellSpelling.TEXT));
        long valueCount = count(tallies.keySet()) - textCount;
        boolean holdsValues = valueCount >= Math.max(1, textCount)
                || (valueCount > 1 && distinctTexts.size() <= MAX_DISTINCT_MARKERS);
        return !holdsValues
                || (digitCounts.size() == 1 && !digitCounts.contains(-1))
                || hasOnly(Set.of(CellSpelling.YEAR, CellSpelling.ISO_TIME))
                || hasOnly(Set.of(CellSpelling.YEAR, CellSpelling.SLASHED_TIME));
    }

    /** Whether {@link #parseNumber} gives the value of every cell. */
    public boolean hasOnlyNumbers() {
        return hasOnly(NUMBERS)
                && (tallies.containsKey(CellSpelling.GROUPED_NUMBER)
                        || !tallies.containsKey(CellSpelling.AMBIGUOUS_NUMBER));
    }

    public static BigDecimal parseNumber(String cell) {
        return new BigDecimal(cell.strip().replace(",", ""));
    }

    /** Refuses a column that has neither a valid text order nor only numbers, and names the cell that is the cause. */
    public void checkComparable(Option<?> option) {
        if (hasValidTextOrder() || hasOnlyNumbers()) {
            return;
        }
        Tally cause = Stream.of(CellSpelling.LOCAL_VALUE, CellSpelling.TEXT, CellSpelling.AMBIGUOUS_NUMBER)
                .filter(tallies::containsKey)
                .findFirst()
                .map(tallies::get)
                .orElseGet(() -> Collections.min(tallies.values(), Comparator.comparingLong(Tally::count)));
        throw new UserError(cause.location() + ": " + option + " cannot compare the column '" + column
                + "' by value, because of its cell '" + StringUtils.abbreviate(cause.cell(), 80)
                + "'. Write all its numbers like 1200.5, or all its dates like 2026-12-31. "
                + "If the cell stands for a missing value, add it to --null-values.");
    }

    private boolean hasOnly(Set<CellSpelling> spellings) {
        return spellings.containsAll(tallies.keySet());
    }

    private long count(Set<CellSpelling> spellings) {
        return spellings.stream()
                .filter(tallies::containsKey)
                .map(tallies::get)
                .mapToLong(Tally::count)
                .sum();
    }
}
