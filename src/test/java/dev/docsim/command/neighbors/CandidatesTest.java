package dev.docsim.command.neighbors;

import static dev.docsim.Fixtures.PLAIN;
import static dev.docsim.Run.docsim;
import static org.assertj.core.api.Assertions.assertThat;

import dev.docsim.Fixtures;
import dev.docsim.Run;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CandidatesTest {
    private final Path table = Fixtures.file("a.csv", """
            id,text,year,price,day,title
            a,red fox,999,3.5,2019-12-31,A
            b,red fox,2021,3,2020-01-02,B
            c,red hen,2022,10,2021-05-05,C
            d,red owl cat,,,,D
            """);

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            value = {
                "year >= 2020 | b c",
                "price > 3 | a c",
                "day >= date'2020-01-01' and id <> 'b' | c",
                "YEAR is null or title = 'A' | a d"
            })
    void onlyDocumentsThatMeetTheConditionAreOffered(String condition, String offered) {
        Run run = docsim("neighbors", table, "--candidates", condition, "--keep-columns", "title");
        assertThat(run.table().get(0)).containsExactly("id", "neighbor", "rank", "cosine", "title", "neighbor_title");
        assertThat(new TreeSet<>(run.column("neighbor"))).containsExactly(offered.split(" "));
    }

    @Test
    void theConditionAppliesBeforeTopKAndOnlyToTheCorpus() {
        Run run = docsim(
                "neighbors",
                Fixtures.corpus(Map.of("q", "red fox")),
                "--against",
                table,
                "--candidates",
                "year = 2022",
                "--top-k",
                1);
        assertThat(run.column("neighbor")).containsExactly("c");
    }

    @Test
    void aGroupWhoseRepresentativeIsNoCandidateIsStillOffered() {
        Run run = docsim("neighbors", table, "--candidates", "year > 2000", "--distinct", 0.9);
        assertThat(run.rows()).extracting(row -> row.get(0) + row.get(1)).containsExactly("ac", "bc", "cb", "db", "dc");
    }

    @ParameterizedTest
    @CsvSource({
        "yaer > 1, 'yaer'",
        "year >, Syntax error",
        "year + 1, true or false",
        "title > 1, cannot be cast",
        "year > 3000, No document",
        "max(year) > 1, aggregates",
        "row_number() over (order by year) = 1, window functions",
        "rand(1) < 0.5, each run",
        "id = 12345678901234567890, last digits"
    })
    void aMistakeIsNamed(String condition, String words) {
        docsim("neighbors", table, "--candidates", condition).refused("--candidates", words);
    }

    private static Set<String> offered(Path input, String condition, Object... options) {
        return new TreeSet<>(docsim("neighbors", input, PLAIN, "--candidates", condition, List.of(options))
                .column("neighbor"));
    }

    @Test
    void eachVerdictReachesItsOwnDocumentOnSeveralPartitions() {
        Path numbered = Fixtures.file(
                "a.csv",
                IntStream.range(0, 200)
                        .mapToObj(i -> i + ",fox," + 37 * i % 200 + "\n")
                        .collect(Collectors.joining("", "id,text,n\n", "")));

        assertThat(offered(numbered, "n in (select * from range(3))", Fixtures.SMALL_PARTITIONS))
                .containsExactly("0", "146", "173");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            value = {
                "id = '1234567890123456781' | 1",
                "id = 1234567890123456782 | 2",
                "key like '%2' and typeof(key) = 'string' | 2",
                "long = 1234567890123456781 | 1",
                "longer = 12345678901234567892 | 2",
                "mixed = 1234567890123456781 | 1",
                "seen >= '2026-01-02 12:00:00' | 2",
                "zoned < '2026-01-02 12:00:00' | 1",
                "seen < current_date and mixed < 1 | 2"
            })
    void longNumbersKeepTheirDigitsAndTimesAreTimes(String condition, int row) {
        Path file = Fixtures.file("a.csv", """
                key,text,long,longer,mixed,seen,zoned
                N1,fox,N1,N91,N1,2026-01-02T08:00,2026-01-02T13:00:00+02:00
                N2,fox,N2,N92,0.5,2026-01-02T13:00,2026-01-02T11:00:00-02:00
                """.replace("N", "123456789012345678"));

        assertThat(offered(file, condition, "--id-column", "key")).containsExactly("123456789012345678" + row);
    }

    @Test
    void typedColumnsKeepTheirTypes() {
        Path parquet = Fixtures.scratch().resolve("table");
        SparkSession.builder()
                .sparkContext(Run.engine().spark().sc())
                .getOrCreate()
                .sql("""
select * from values ('a', 'fox', '1.0', double('NaN'), timestamp'2026-01-02 08:00:00Z'),
('b', 'fox', '1', 2.0d, timestamp'2026-01-02 13:00:00Z') t(id, text, code, size, seen)""")
                .write()
                .parquet(parquet.toString());
        Path json = Fixtures.file("a.jsonl", """
{"id": "a", "text": "fox", "code": "1.0", "seen": "2026-01-02T08:00:00"}
{"id": "b", "text": "fox", "code": "1", "seen": "2026-01-02T13:00:00"}""");

        for (Path input : List.of(parquet, json)) {
            assertThat(offered(input, "code = '1'")).containsExactly("b");
            assertThat(offered(input, "seen >= '2026-01-02 12:00:00'")).containsExactly("b");
        }
        assertThat(offered(parquet, "size < 3")).containsExactly("b");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            value = {
                "current_price > 3 and nowhere and brand = 'x' | false",
                "unix_timestamp(day) > 0 | false",
                "day > current_date - 7 | true",
                "day > NOW () | true",
                "day > date'yesterday' | true"
            })
    void onlyTheClockIsTheClock(String condition, boolean expected) {
        assertThat(new CandidateCondition(condition).readsTheClock()).isEqualTo(expected);
    }
}
