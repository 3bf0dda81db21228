package dev.docsim.input.document;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.io.NumberOutput;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.Locale;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.time.DurationFormatUtils;
import org.apache.poi.ss.usermodel.CellStyle;
import org.apache.poi.ss.usermodel.DateUtil;
import org.jspecify.annotations.Nullable;

/** An Excel cell's value, regardless of how the cell displays it. */
public record ExcelCell(String text, DeclaredType type) {
    /** An empty cell, or an error value such as {@code #N/A}. */
    public static final ExcelCell EMPTY = new ExcelCell("", DeclaredType.NONE);

    /** A formula whose result is not in the file, as libraries leave it. */
    public static final ExcelCell UNCALCULATED = new ExcelCell("", DeclaredType.TEXT_OR_TIME);

    /** Quoted or escaped text, colours and locales, whose letters say nothing of a number format's kind. */
    private static final Pattern DECORATION = Pattern.compile("\"[^\"]*\"|\\\\.|\\[(?![hms]+])[^]]*]|am/pm");

    /** From this many days on, a value with a time-only format is read as a timestamp, not a duration. */
    private static final int MAX_DURATION_DAYS = 1000;

    static ExcelCell ofText(String text) {
        return new ExcelCell(text, DeclaredType.TEXT);
    }

    static ExcelCell ofBoolean(boolean value) {
        return new ExcelCell(value ? "TRUE" : "FALSE", DeclaredType.NONE);
    }

    /** Excel stores dates, times and durations as numbers of days, and only the style tells them apart. */
    static ExcelCell ofNumber(double value, @Nullable CellStyle style, boolean from1904) {
        if (style == null || !DateUtil.isADateFormat(style.getDataFormat(), style.getDataFormatString())) {
            return new ExcelCell(
                    new BigDecimal(NumberOutput.toString(value, true))
                            .stripTrailingZeros()
                            .toPlainString(),
                    DeclaredType.NONE);
        }
        String pattern = requireNonNullElse(style.getDataFormatString(), "y").toLowerCase(Locale.ROOT);
        String format = DECORATION.matcher(pattern).replaceAll("");
        boolean showsDate = StringUtils.containsAny(format, "dy") || StringUtils.containsNone(format, "hs");
        if (format.contains("[") || value < 0 || (!showsDate && value < MAX_DURATION_DAYS)) {
            long millis = Math.round(Math.abs(value) * Duration.ofDays(1).toMillis());
            String time = DurationFormatUtils.formatDuration(millis, millis % 1000 == 0 ? "HH:mm:ss" : "HH:mm:ss.SSS");
            return ofText((value < 0 ? "-" : "") + time);
        }
        return ofTime(DateUtil.getLocalDateTime(value, from1904, false).toString());
    }

    static ExcelCell ofTime(String iso) {
        return new ExcelCell(iso.replaceFirst("T00:00(:00)?$", ""), DeclaredType.NONE);
    }
}
