package dev.docsim.state;

import static dev.docsim.Run.docsim;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.docsim.Fixtures;
import dev.docsim.Run;
import dev.docsim.analyzer.AnalyzerSettings;
import dev.docsim.corpus.AnalysisConfig;
import dev.docsim.input.file.Side;
import dev.docsim.input.table.ColumnType;
import dev.docsim.markup.IgnoredPatterns;
import dev.docsim.markup.Markup;
import dev.docsim.ml.NeighborIndex;
import dev.docsim.tagger.NounPhraseFilter;
import dev.docsim.text.Language;
import dev.docsim.text.StopWords;
import dev.docsim.text.Term;
import dev.docsim.text.TermKind;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The fixture is the output of three jobs, written by docsim 0.3.0. The expected scores are those that it printed. */
class ReleasedStateTest {
    private static final String NIGHT_FERRY =
            "The night ferry leaves the harbour at ten, and reaches the northern islands shortly before dawn.";
    private static final String ANALYZER_NOTE = "The analyzer has changed since docsim 0.3.0 wrote";

    private final Path home = Fixtures.scratch();
    private final Path queries = Fixtures.file(
            "queries.csv",
            "id,title,text\nn1,Night ferry,\"" + NIGHT_FERRY + "\"\nn2,Comets,A comet leaves dust behind.\n");

    @BeforeEach
    void copyFixture() throws IOException {
        FileUtils.copyDirectory(new File("src/test/resources/state-0.3"), home.toFile());
    }

    @Test
    void showPrintsTheStoredRows() {
        assertThat(docsim("show", home.resolve("neighbors"), "a1").succeeded().out())
                .contains("a1,a3,1,1.000000,2024,travel,2025,travel", "a1,c2,3,0.027055,2024,travel,2026,science");
    }

    @Test
    void aSearchGivesTheReleasedScoresAndANote() {
        Run search = docsim("neighbors", queries, "--against", home.resolve("neighbors"), "--top-k", 2);

        assertThat(search.column("neighbor")).containsExactly("a1", "a3", "c2", "c1");
        assertThat(search.column("cosine")).containsExactly("1.000000", "1.000000", "0.520177", "0.178693");
        assertThat(search.err()).contains(ANALYZER_NOTE);
        assertThat(docsim(
                                "neighbors",
                                queries,
                                "--against",
                                home.resolve("weighted"),
                                "--top-k",
                                2,
                                "--text-column",
                                "title:2,text")
                        .column("cosine"))
                .containsExactly("1.000000", "1.000000", "0.198665", "0.194391");
        assertThat(docsim("neighbors", queries, "--against", home.resolve("duplicates"))
                        .column("jaccard"))
                .containsExactly("1.000000", "1.000000", "0.115385");
    }

    @Test
    void duplicatesFindsCopiesAmongTheStoredShingles() {
        Path arrivals = Fixtures.corpus(Map.of("n1", NIGHT_FERRY, "n2", NIGHT_FERRY + " Enjoy!", "n3", ""));

        assertThat(docsim("duplicates", arrivals, "--against", home.resolve("duplicates"))
                        .rows())
                .containsExactly(List.of("n1", "a1", "1.000000", "true"), List.of("n2", "a1", "0.933333", "false"));
    }

    @Test
    void neighborIndexOpensItWithANote() throws IOException {
        NeighborIndex index = NeighborIndex.open(home.resolve("neighbors").toString());

        assertThat(index.neighbors("A comet leaves dust behind.", 1))
                .containsExactly(new NeighborIndex.Neighbor("c2", 0.520177));
        assertThat(index.notes()).singleElement().asString().contains(ANALYZER_NOTE);
    }

    @ParameterizedTest
    @ValueSource(strings = {"neighbors", "weighted", "duplicates"})
    void theNextRunCountsOnlyTheEditedDocumentAsChanged(String job) {
        Path archive = home.resolve("archive.csv");
        Fixtures.write(archive, Fixtures.read(archive).replace("Rye bread needs", "Spelt bread needs"));

        docsim("run", home.resolve(job + ".conf")).succeeded();

        JsonNode counts = Fixtures.manifest(findRun(job)).get("counts");
        assertThat(Stream.of("added", "changed", "removed")
                        .map(name -> counts.get(name).asInt()))
                .containsExactly(0, 1, 0);
        docsim("run", home.resolve(job + ".conf"), "--output", home.resolve("scratch"))
                .succeeded();
        assertThat(docsim("show", home.resolve(job)).rows())
                .isEqualTo(docsim("show", home.resolve("scratch")).rows());
        assertThat(docsim("neighbors", queries, "--against", home.resolve(job))
                        .succeeded()
                        .err())
                .doesNotContain("analyzer");
    }

    @Test
    void aFileFromAnotherRunIsRefused() throws IOException {
        Path terms = findRun("neighbors").resolve("state/part-00001.terms");
        Files.copy(findRun("weighted").resolve("state/part-00001.terms"), terms, StandardCopyOption.REPLACE_EXISTING);

        docsim("neighbors", queries, "--against", home.resolve("neighbors")).refused("part-00001.terms", "another run");
    }

    /** Stored files hold these ordinals and names. */
    @Test
    void storedConstantsKeepTheirValues() {
        assertThat(Arrays.stream(TermKind.values()).map(kind -> Term.key(kind, kind.toString())))
                .startsWith(
                        "0lemmas",
                        "1noun-phrases",
                        "2noun-phrase-words",
                        "3stems",
                        "4words",
                        "5chars",
                        "6codes",
                        "7shingles");
        assertThat(Arrays.stream(Side.values()).map(Side::name))
                .startsWith("INPUT", "TRAINING", "SECOND_TEXT", "CORPUS", "STORED");
        assertThat(Arrays.stream(ColumnType.values()).map(ColumnType::name))
                .contains(
                        "BOOLEAN",
                        "LONG",
                        "BIG_INTEGER",
                        "DOUBLE",
                        "DECIMAL",
                        "DATE",
                        "LOCAL_TIMESTAMP",
                        "TIMESTAMP",
                        "TEXT");
    }

    /** The expected text is what a fingerprint hashes. Changing it makes every job analyze its documents again. */
    @Test
    void fingerprintsHashExplicitSettings() {
        AnalyzerSettings settings = new AnalyzerSettings(
                List.of(TermKind.LEMMAS, TermKind.CHARS),
                NounPhraseFilter.WITH_PREPOSITION,
                3,
                Language.ENGLISH,
                StopWords.DEFAULT,
                Markup.AUTO,
                new IgnoredPatterns(List.of("^>.*")));

        assertThat(new AnalysisConfig(settings, "UTF-8", false, false, true, false, "given").fingerprint())
                .isEqualTo(DigestUtils.sha256Hex("""
                        analyzer=1:3
                        degrees=5:false
                        embeddings=5:given
                        encoding=5:UTF-8
                        ignore=4:^>.*
                        language=2:en
                        markup=4:auto
                        np-filter=1:3
                        shingle-size=1:3
                        snippets=4:true
                        stop-words=7:default
                        stopped=5:false
                        terms=12:lemmas,chars
                        version=1:5
                        word-sequences=5:false
                        """).substring(0, 32));
    }

    private Path findRun(String job) {
        return home.resolve(job)
                .resolve("runs")
                .resolve(Fixtures.read(home.resolve(job).resolve("LATEST")).strip());
    }
}
