package dev.docsim.cli;

import static dev.docsim.Fixtures.SAMPLE;
import static dev.docsim.Run.docsim;
import static org.assertj.core.api.Assertions.assertThat;

import dev.docsim.Fixtures;
import dev.docsim.Run;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A user's mistake ends with status 2 and one message, and leaves nothing behind. */
class RefusalsTest {
    private final Path outputs = Fixtures.scratch();

    private Run attempt(Object... arguments) {
        Run run = docsim(List.of(arguments), "--output", outputs.resolve("result"));
        assertThat(outputs).isEmptyDirectory();
        return run;
    }

    @Test
    void aMissingPath() {
        attempt("neighbors", "no/such.csv").refused("no/such.csv", "no such file");
    }

    @ParameterizedTest
    @CsvSource({
        "--measure, cosinus, cosine",
        "--weighting, idf, bm25",
        "--terms, 'lemmas,', noun-phrases",
        "--np-filter, 4, '1, 2, 3'",
        "--preset, fast, arsov",
        "--language, xx, de",
        "--format, xml, parquet",
        "--input-format, ods, jsonl",
        "--markup, xml, html",
        "--ignore, (, regular expression",
        "--quote, ab, none",
        "--encoding, utf-9, UTF-8",
        "--min-df, 0.5, at least 1",
        "--min-df, 2.5, whole",
        "--max-df, 5, from 0 to 1",
        "--top-k, 0, at least 1",
        "--top-k, many, many",
        "--min-score, 0, above 0",
        "--min-score, NaN, above 0",
        "--block-size, 0, at least 1",
        "--stop-words, no-such.txt, none",
        "--conf, nonsense, KEY=VALUE",
        "--topk, 3, --top-k"
    })
    void anUnknownOptionValue(String option, String value, String remedy) {
        attempt("neighbors", SAMPLE, option, value).refused(option, remedy);
    }

    @Test
    void lemmasInAnotherLanguage() {
        attempt("neighbors", SAMPLE, "--preset", "arsov", "--language", "de").refused("English", "--terms stems");
    }

    @Test
    void aMissingColumn() {
        attempt("neighbors", Fixtures.file("a.csv", "key,body\n1,fox\n"))
                .refused("a.csv", "'text'", "key, body", "--text-column");
        attempt("neighbors", Fixtures.file("a.jsonl", "{\"body\": \"fox\"}"))
                .refused("a.jsonl", "body", "--text-column");
        attempt("neighbors", Fixtures.file("a.csv", "key,text\n1,fox\n"), "--id-column", "name")
                .refused("'name'", "--id-column");
        attempt("score", Fixtures.file("a.csv", "text_a,other\nfox,hen\n")).refused("'text_b'");
    }

    @Test
    void aRepeatedId() {
        attempt("neighbors", Fixtures.file("a.csv", "id,text\nx,fox\ny,hen\nx,owl\n"))
                .refused("'x'", "a.csv, line 2", "a.csv, line 4");
    }

    @Test
    void aCorpusWithoutATerm() {
        attempt("neighbors", Fixtures.corpus(Map.of("a", "the and of", "b", "?!")))
                .refused("corpus.jsonl", "no document has a term");
        attempt("neighbors", SAMPLE, "--min-df", 41).refused("--min-df", "no term");
        attempt("neighbors", Fixtures.file("a.csv", "id,text\n")).refused("a.csv", "no rows");
    }

    @Test
    void aSecondInputWithoutADocument() {
        attempt("neighbors", SAMPLE, "--against", Fixtures.file(".keep", "").getParent())
                .refused("no document was found");
    }

    @Test
    void aSquareOfTooManyDocuments() {
        attempt("matrix", Fixtures.file("a.csv", "text\n" + "fox\n".repeat(10_001)), "--square")
                .refused("10,001", "--square");
    }
}
