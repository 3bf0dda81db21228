package dev.docsim.command;

import static dev.docsim.Fixtures.PLAIN;
import static dev.docsim.Run.docsim;
import static org.assertj.core.api.Assertions.assertThat;

import dev.docsim.Fixtures;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** {@code --prefer} and {@code --candidates} compare numbers and dates by value, or name the cell that prevents it. */
class ValueOrderTest {
    private static Path createTable(String cells) {
        String[] values = cells.split(";");
        return Fixtures.file(
                "a.csv",
                IntStream.range(0, values.length)
                        .mapToObj(row -> (char) ('a' + row) + ",red fox,\"" + values[row] + "\"\n")
                        .collect(Collectors.joining("", "id,text,value\n", "")));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            9;100;N/A | b
            9;100;1,200.00;1,100 | c
            9;0100;+12 | b
            2026;2026-03;2025-12-31 | b
            2025/09/01;2026/12/31 | b
            P1;P3;P2 | b
            Dune;1984;Emma | c
            """)
    void preferChoosesTheHighestValue(String cells, String expected) {
        assertThat(docsim("duplicates", createTable(cells), "--prefer", "value desc")
                        .column("representative"))
                .containsOnly(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            9/1/2025;12/31/2026 | 9/1/2025 | line 2
            2026-01-02;Sep 1, 2025 | Sep 1, 2025 | line 3
            9;100;unknown;unknown;unknown | unknown | line 4
            9;1,200 | 1,200 | line 3
            $9;$100 | $9 | line 2
            9,5;10,5 | 9,5 | line 2
            """)
    void aCellThatIsNoPlainValueIsNamed(String cells, String cell, String line) {
        Path table = createTable(cells);

        docsim("duplicates", table, "--prefer", "value desc").refused("--prefer", "'value'", "'" + cell + "'", line);
        docsim("neighbors", table, PLAIN, "--candidates", "value >= '2'")
                .refused("--candidates", "'" + cell + "'", line);
    }

    @Test
    void candidatesRefusesOnlyAComparisonThatWouldOrderValuesAsText() {
        Path dates = createTable("9/1/2025;12/31/2026");
        Path numbers = createTable("9;0100");

        docsim("neighbors", dates, PLAIN, "--candidates", "value BETWEEN '2026-01-01' AND '2027-01-01'")
                .refused("'9/1/2025'");
        docsim("neighbors", numbers, PLAIN, "--candidates", "value > '10'").refused("as text");
        assertThat(findCandidates(dates, "to_date(value, 'M/d/y') > '2026-01-01'"))
                .containsExactly("b");
        assertThat(findCandidates(numbers, "value > 10")).containsExactly("b");
        assertThat(findCandidates(createTable("02134;10001"), "value >= '10000'"))
                .containsExactly("b");
    }

    private static List<String> findCandidates(Path table, String condition) {
        return docsim("neighbors", table, PLAIN, "--measure", "jaccard", "--candidates", condition)
                .column("neighbor");
    }
}
