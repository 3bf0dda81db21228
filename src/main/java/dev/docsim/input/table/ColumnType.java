package dev.docsim.input.table;

import com.fasterxml.jackson.core.io.NumberOutput;
import dev.docsim.input.document.DeclaredType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeParseException;
import java.util.Collections;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** The type of a column. Cells are held as text, and a column has the first of these types that fits all its cells. */
public enum ColumnType {
    BOOLEAN("(?i)true|false"),
    /** A number with a leading zero is a code, and fits only {@link #TEXT}. */
    LONG("0|-?[1-9]\\d{0,18}"),
    BIG_INTEGER("0|-?[1-9]\\d{0,37}"),
    /** Not for whole numbers of over 15 digits, which a double would not tell apart. */
    DOUBLE("-?(0|[1-9]\\d*)(\\.\\d+)?([eE][+-]?\\d+)?"),
    DECIMAL("-?(0|[1-9]\\d{0,19})(\\.\\d{1,18})?"),
    DATE("\\d{4}-\\d\\d-\\d\\d"),
    /** Without a zone. */
    LOCAL_TIMESTAMP("\\d{4}-\\d\\d-\\d\\d([T ]([01]\\d|2[0-3]):[0-5]\\d(:[0-5]\\d(\\.\\d+)?)?)?"),
    TIMESTAMP("\\d{4}-\\d\\d-\\d\\d([T ]([01]\\d|2[0-3]):[0-5]\\d(:[0-5]\\d(\\.\\d+)? ?(Z|UTC|"
            + "[+-](0\\d|1[0-4])(:?[0-5]\\d)?)?)?)?"),
    TEXT("(?s).*");

    private static final int DOUBLE_DIGITS = 15;

    private static final int DATE_LENGTH = "yyyy-mm-dd".length();

    /** What follows a timestamp's date: the time down to nanoseconds (group 1), and the zone (group 2). */
    private static final Pattern TIME = Pattern.compile(".([\\d:]+(?:\\.\\d{1,9})?)\\d* ?(.*)");

    private static final Pattern BELOW_MICROSECONDS = Pattern.compile("\\.\\d{6}0*[1-9]");
    private static final Pattern ZERO = Pattern.compile("[-0.]+([eE].*)?");

    private final Pattern pattern;

    ColumnType(String pattern) {
        this.pattern = Pattern.compile(pattern);
    }

    public boolean isTime() {
        return this == DATE || this == LOCAL_TIMESTAMP || this == TIMESTAMP;
    }

    /** The first of the types that fit all of a column's cells. A column without any value is text. */
    public static ColumnType firstOf(Set<ColumnType> fitting) {
        return fitting.size() == values().length ? TEXT : Collections.min(fitting);
    }

    boolean fits(String cell, DeclaredType declared) {
        if (this == TEXT || cell.isEmpty()) {
            return true;
        }
        return switch (declared) {
            case TEXT, BINARY -> false;
            case FLOATING -> this == DOUBLE;
            case TEXT_OR_TIME -> isTime() && canParse(cell);
            case NONE -> canParse(cell);
        };
    }

    /** Like {@link #fits}, but false if a value of this type would be rounded, or an empty string would be null. */
    public boolean holdsExactly(String cell, DeclaredType declared) {
        if (this == TEXT || cell.isEmpty() || !fits(cell, declared)) {
            return this == TEXT;
        }
        return switch (this) {
            case DOUBLE -> declared == DeclaredType.FLOATING || isDouble(cell);
            case LOCAL_TIMESTAMP, TIMESTAMP -> !BELOW_MICROSECONDS.matcher(cell).find();
            default -> true;
        };
    }

    /** Whether the nearest double has the digits of {@code number}, in its shortest form or rounded to as many. */
    private static boolean isDouble(String number) {
        double nearest = Double.parseDouble(number);
        if (nearest == 0 || !Double.isFinite(nearest)) {
            return nearest == 0 && ZERO.matcher(number).matches();
        }
        BigDecimal exact = new BigDecimal(number);
        return exact.compareTo(new BigDecimal(NumberOutput.toString(nearest, true))) == 0
                || exact.compareTo(new BigDecimal(nearest).round(new MathContext(exact.precision()))) == 0;
    }

    /**
     * The value of a cell that fits: a Boolean, Long, BigDecimal, Double, LocalDate, Instant or String. Null for an
     * empty cell or NaN. A time without a zone is in UTC.
     */
    public @Nullable Object parse(String cell) {
        if (cell.isEmpty() || (this == DOUBLE && cell.equals("NaN"))) {
            return null;
        }
        return switch (this) {
            case BOOLEAN -> Boolean.valueOf(cell);
            case LONG -> Long.valueOf(cell);
            case BIG_INTEGER, DECIMAL -> new BigDecimal(cell);
            case DOUBLE -> Double.valueOf(cell);
            case DATE -> LocalDate.parse(cell);
            case LOCAL_TIMESTAMP, TIMESTAMP -> instant(cell);
            case TEXT -> cell;
        };
    }

    private static Instant instant(String cell) {
        // A typed file's year may have a sign and more digits.
        int dateLength = Math.max(DATE_LENGTH, cell.indexOf('-', 1) + "-mm-dd".length());
        LocalDate date = LocalDate.parse(cell.substring(0, dateLength));
        Matcher time = TIME.matcher(cell).region(dateLength, cell.length());
        if (!time.matches()) {
            return date.atStartOfDay().toInstant(ZoneOffset.UTC);
        }
        ZoneOffset zone = time.group(2).matches("|UTC") ? ZoneOffset.UTC : ZoneOffset.of(time.group(2));
        return date.atTime(LocalTime.parse(time.group(1))).toInstant(zone);
    }

    /** Whether the cell is spelled as this type, even if its value is out of range. */
    boolean matches(String cell) {
        return pattern.matcher(cell).matches();
    }

    private boolean canParse(String cell) {
        return matches(cell)
                && switch (this) {
                    case LONG -> new BigInteger(cell).bitLength() < Long.SIZE;
                    case DOUBLE ->
                        !StringUtils.isNumeric(StringUtils.stripStart(cell, "-")) || cell.length() <= DOUBLE_DIGITS;
                    case DATE, LOCAL_TIMESTAMP, TIMESTAMP -> isDate(cell.substring(0, DATE_LENGTH));
                    default -> true;
                };
    }

    private static boolean isDate(String text) {
        try {
            return LocalDate.parse(text).getYear() > 0;
        } catch (DateTimeParseException e) {
            return false;
        }
    }

    /** Its name in Spark SQL. */
    public String sqlType() {
        return switch (this) {
            case BIG_INTEGER -> "decimal(38, 0)";
            case DECIMAL -> "decimal(38, 18)";
            case TEXT -> "string";
            case LOCAL_TIMESTAMP, TIMESTAMP -> "timestamp";
            case BOOLEAN, LONG, DOUBLE, DATE -> name();
        };
    }
}
