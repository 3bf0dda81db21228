package dev.docsim.input.table;

import static java.util.Objects.requireNonNullElse;

import dev.docsim.UserError;
import dev.docsim.input.document.Lines;
import dev.docsim.input.file.InputSettings;
import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * How a delimited file is written. The header is the first row that has the text column, and the separator beside that
 * name is the delimiter. A tab file whose header is unquoted and whose lines all have its width has no quoting,
 * unless its quotes are escaped as in CSV.
 *
 * @param firstLine the line of the header, or of the first row where there is none; from 1
 * @param names the columns of a file without a header; otherwise null
 * @param spaced whether a space follows each of the header's delimiters, and so is no part of a cell
 */
record Dialect(
        long firstLine,
        @Nullable List<String> names,
        String delimiter,
        @Nullable Character quote,
        @Nullable Character escape,
        boolean spaced) {
    private static final int MAX_TITLE_LINES = 100;

    /**
     * Detects the dialect, reading as many lines as that takes. Returns null for a file without content.
     *
     * @param defaultDelimiter the delimiter of a file with one column
     */
    static @Nullable Dialect of(
            String file, Lines lines, ColumnSelection columns, InputSettings.CsvLayout layout, String defaultDelimiter)
            throws IOException {
        List<String> delimiters = layout.delimiter() == null
                ? Stream.of(defaultDelimiter, ",", ";", "\t", "|").distinct().toList()
                : List.of(layout.delimiter());
        return layout.columns() == null && !columns.texts().isEmpty()
                ? findHeader(file, lines, columns, layout, delimiters)
                : withoutHeader(lines, columns, layout, delimiters);
    }

    private static @Nullable Dialect findHeader(
            String file, Lines lines, ColumnSelection columns, InputSettings.CsvLayout layout, List<String> delimiters)
            throws IOException {
        String column = columns.texts().get(0);
        String separator = delimiters.stream().map(Pattern::quote).collect(Collectors.joining("|"));
        String quote = "(?:" + Pattern.quote(requireNonNullElse(layout.quote(), "\"")) + " *+)?";
        Pattern name = Pattern.compile(
                "(^|" + separator + ")[ \u00A0]*+" + quote + Pattern.quote(column.strip()) + "[ \u00A0]*+" + quote + "("
                        + separator + "|$)",
                Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE);
        List<String> widest = List.of();
        for (String line = lines.next(); line != null && lines.number() <= MAX_TITLE_LINES; line = lines.next()) {
            Matcher header = name.matcher(line);
            if (header.find()) {
                String beside = header.group(2).isEmpty() ? header.group(1) : header.group(2);
                String delimiter = beside.isEmpty() ? delimiters.get(0) : beside;
                if (Header.looksLikeData(List.of(line.strip().split(Pattern.quote(delimiter), -1)), widest)) {
                    break;
                }
                return startingWith(line, null, delimiter, layout, lines);
            }
            String fault = lines.fault(line);
            if (fault != null && line.indexOf(0) >= 0) {
                throw new UserError(file + ": " + fault + ".");
            }
            if (widest.size() < 2 && !line.isBlank()) {
                List<String> cells = List.of(line.strip().split(separator, 50));
                widest = cells.size() > widest.size() ? cells : widest;
            }
        }
        if (widest.isEmpty() && lines.number() <= MAX_TITLE_LINES) {
            return null;
        }
        String advice = columns.textOption() + ". If the file has no header, name its columns with --columns; "
                + "if it is cut up wrongly, give its --delimiter or --quote";
        throw ColumnSelection.missing(file, column, widest, advice);
    }

    /**
     * The delimiter is the first one that cuts the first line into as many cells as there are names, or without names,
     * at all.
     */
    private static @Nullable Dialect withoutHeader(
            Lines lines, ColumnSelection columns, InputSettings.CsvLayout layout, List<String> delimiters)
            throws IOException {
        String line = lines.next();
        while (line != null && line.isBlank()) {
            line = lines.next();
        }
        if (line == null) {
            return null;
        }
        String quote = requireNonNullElse(layout.quote(), "\"");
        String unquoted = replaceQuoted(line, quote, "");
        List<String> names = layout.columns();
        if (names == null) {
            String found =
                    delimiters.stream().filter(unquoted::contains).findFirst().orElse(delimiters.get(0));
            return startingWith(
                    line,
                    ColumnSelection.numbered(1 + StringUtils.countMatches(unquoted, found)),
                    found,
                    layout,
                    lines);
        }
        for (String delimiter : delimiters) {
            if (Header.isOwnHeader(List.of(line.replace(quote, "").split(Pattern.quote(delimiter), -1)), columns)) {
                return startingWith(line, null, delimiter, layout, lines);
            }
        }
        // Of several that fit, a comma is the likeliest to be part of a text.
        String delimiter = delimiters.stream()
                .sorted(Comparator.comparing(","::equals))
                .filter(each -> StringUtils.countMatches(unquoted, each) == names.size() - 1 && names.size() > 1)
                .findFirst()
                .orElse(delimiters.get(0));
        return startingWith(line, names, delimiter, layout, lines);
    }

    private static Dialect startingWith(
            String first, @Nullable List<String> names, String delimiter, InputSettings.CsvLayout layout, Lines lines)
            throws IOException {
        long firstLine = lines.number();
        boolean unquoted = layout.quote() == null
                ? delimiter.equals("\t") && (names != null || !first.contains("\"")) && isPlainTabFile(first, lines)
                : layout.quote().isEmpty();
        Character quote =
                unquoted ? null : requireNonNullElse(layout.quote(), "\"").charAt(0);
        // A quote that escapes a quote is what CSV does anyway.
        Character escape = Objects.equals(layout.escape(), quote) ? null : layout.escape();
        return new Dialect(
                firstLine,
                names,
                delimiter,
                quote,
                escape,
                (names == null || layout.columns() == null) && isSpaced(first, delimiter, Objects.toString(quote, "")));
    }

    private static String replaceQuoted(String line, String quote, String replacement) {
        return quote.isEmpty() ? line : line.replaceAll("Q[^Q]*+(Q|$)".replace("Q", "\\" + quote), replacement);
    }

    private static boolean isSpaced(String header, String delimiter, String quote) {
        String[] cells = replaceQuoted(header, quote, "name").stripTrailing().split(Pattern.quote(delimiter), 0);
        return cells.length > 1 && Stream.of(cells).skip(1).allMatch(cell -> cell.isEmpty() || cell.startsWith(" "));
    }

    private static boolean isPlainTabFile(String firstLine, Lines lines) throws IOException {
        int tabs = StringUtils.countMatches(firstLine, '\t');
        TabQuoting quoting = new TabQuoting();
        for (String line = firstLine; line != null; line = lines.next()) {
            if (StringUtils.countMatches(line, '\t') != tabs && !line.isBlank()) {
                return false;
            }
            quoting.addLine(line);
        }
        return !quoting.isEscapedAsInCsv();
    }

    CSVFormat format() {
        return CSVFormat.RFC4180
                .builder()
                .setDelimiter(delimiter)
                .setQuote(quote)
                .setEscape(escape)
                .setIgnoreSurroundingSpaces(spaced)
                .get();
    }

    /** Doubles each escape that escapes nothing. The parser would read the path {@code C:\new} as two lines. */
    String withLiteralEscapes(String line) {
        if (escape == null || line.indexOf(escape) < 0) {
            return line;
        }
        String special = delimiter + Objects.toString(quote, "") + escape + "\r\n";
        StringBuilder text = new StringBuilder();
        int at = 0;
        while (at < line.length()) {
            char c = line.charAt(at++);
            text.append(c);
            if (c == escape) {
                text.append(at < line.length() && special.indexOf(line.charAt(at)) >= 0 ? line.charAt(at++) : c);
            }
        }
        return text.toString();
    }
}
