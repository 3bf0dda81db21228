package dev.docsim.output.format;

import static dev.docsim.Run.docsim;
import static dev.docsim.output.format.ReferenceTables.convert;
import static org.assertj.core.api.Assertions.assertThat;

import dev.docsim.Fixtures;
import java.io.IOException;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Random values pass from every format to every format, through {@code --kept} and {@code --keep-columns}. */
class RoundTripIT {
    private static final String SCHEMA = "id string, text string, note string, count long, ratio double, flag boolean, "
            + "day date, lists array<array<long>>";
    private static final List<String> CARRIED = List.of("note", "count", "ratio", "flag", "day", "lists");
    private static final List<String> FRAGMENTS =
            List.of(" ", ", ", ";", "\t", "\"", "\"\"", "\\", "\n", "\r\n", "é", "\uD83D\uDE00", "007", "{", "|");
    private static final List<String> WHOLE_NOTES =
            List.of("", "N/A", "NULL", "12", "true", "\uFDD0n", "  padded  ", "\"quoted\"");
    private static final int ROW_COUNT = 60;

    /** Rows 2n and 2n + 1 are copies of each other, so the result has every row and the kept file every other one. */
    private static Map<String, @Nullable Object> createRow(int index, Random random) {
        Map<String, @Nullable Object> row = new LinkedHashMap<>();
        String note = Stream.generate(() -> FRAGMENTS.get(random.nextInt(FRAGMENTS.size())))
                .limit(random.nextInt(6))
                .collect(Collectors.joining("", "x", ""));
        row.put("note", random.nextBoolean() ? note : WHOLE_NOTES.get(random.nextInt(WHOLE_NOTES.size())));
        row.put("count", random.nextLong() % 1_000_000_000_000_000L);
        row.put("ratio", 1 + random.nextDouble());
        row.put("flag", random.nextBoolean());
        row.put("day", LocalDate.ofEpochDay(random.nextInt(40_000) - 20_000));
        row.put(
                "lists",
                Arrays.<@Nullable Object>asList(Arrays.asList(random.nextLong(), null), List.of(), null)
                        .subList(0, random.nextInt(4)));
        row.replaceAll((name, value) -> random.nextInt(5) == 0 ? null : value);
        row.put("id", "%03d".formatted(index));
        row.put("text", "a%1$d b%1$d c%1$d".formatted(index / 2));
        return row;
    }

    @ParameterizedTest
    @EnumSource(Format.class)
    void everyValueKeepsItsNullnessAndType(Format inputFormat) throws IOException {
        Random random = new Random(inputFormat.name().hashCode());
        List<Map<String, @Nullable Object>> rows = new ArrayList<>();
        while (rows.size() < ROW_COUNT) {
            rows.add(createRow(rows.size(), random));
        }
        Path input = Fixtures.scratch();
        ReferenceTables.writePart(input, 0, inputFormat, SCHEMA, rows.subList(0, 25));
        ReferenceTables.writePart(input, 1, inputFormat, SCHEMA, rows.subList(25, ROW_COUNT));
        for (Format outputFormat : Format.values()) {
            Path kept = Fixtures.scratch().resolve("kept." + outputFormat);
            Path result = kept.resolveSibling("result." + outputFormat);
            docsim(
                            "duplicates",
                            input,
                            "--kept",
                            kept,
                            "--keep-columns",
                            String.join(",", CARRIED),
                            "-o",
                            result,
                            Fixtures.SMALL_PARTITIONS)
                    .succeeded();
            List<Map<String, @Nullable Object>> keptRows = ReferenceTables.read(kept, outputFormat);
            assertThat(keptRows)
                    .hasSize(ROW_COUNT / 2)
                    .allSatisfy(row -> assertThat(row).hasSize(8));
            assertValues(keptRows, rows, inputFormat, outputFormat, false);
            List<Map<String, @Nullable Object>> resultRows = ReferenceTables.read(result, outputFormat);
            assertThat(resultRows).hasSize(ROW_COUNT);
            assertValues(
                    resultRows,
                    rows,
                    inputFormat,
                    outputFormat,
                    outputFormat == Format.PARQUET || outputFormat == Format.XLSX);
        }
    }

    /** With {@code parsesStrings}, a scalar that the input spells as a string gets its type back. */
    private static void assertValues(
            List<Map<String, @Nullable Object>> actualRows,
            List<Map<String, @Nullable Object>> rows,
            Format inputFormat,
            Format outputFormat,
            boolean parsesStrings) {
        for (Map<String, @Nullable Object> actual : actualRows) {
            Map<String, @Nullable Object> source = rows.get(Integer.parseInt((String) actual.get("id")));
            for (String column : CARRIED) {
                Object value = source.get(column);
                boolean regainsType = parsesStrings && !Set.of("note", "lists").contains(column);
                Object expected = convert(regainsType ? value : convert(value, inputFormat), outputFormat);
                if (inputFormat == Format.XLSX && column.equals("flag") && expected instanceof String text) {
                    expected = Map.of("true", "TRUE", "false", "FALSE").getOrDefault(text, text);
                }
                assertThat(actual.get(column))
                        .as("%s of %s, %s to %s", column, actual.get("id"), inputFormat, outputFormat)
                        .isEqualTo(expected);
            }
        }
    }
}
