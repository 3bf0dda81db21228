package dev.docsim.nightly;

import static dev.docsim.Run.docsim;
import static org.assertj.core.api.Assertions.assertThat;

import dev.docsim.Fixtures;
import dev.docsim.FragileDisk;
import dev.docsim.Run;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkEnv;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class JobFileTest {
    private final Nights nights = new Nights("");

    @ParameterizedTest
    @CsvSource({
        "topk = 3, Did you mean 'top-k'",
        "kep = 3, 'line 6'",
        "square = true, neighbors has no option",
        "top-k = many, many",
        "keep = 0, keep must be",
        "top-k = ${DOCSIM_UNSET}, DOCSIM_UNSET",
        "top-k = [, job.conf",
        "command = run, 'neighbors, matrix'",
        "input = null, has no 'input'",
        "include \"gone.conf\", gone.conf",
        "allow-missing = perhaps, true or false",
        "include file(\"gone.conf\"), gone.conf",
        "top-k = 0, 'line 6: top-k must'",
        "include classpath(\"a.conf\"), cannot include",
        "output = out.csv, name a folder"
    })
    void aMistakeIsNamed(String line, String words) {
        nights.configure(line);
        nights.run().refused(words);
        assertThat(nights.output).doesNotExist();
    }

    @Test
    void includesListsFlagsAndTheEnvironmentWork() {
        Fixtures.write(nights.home.resolve("shared.conf"), "measure = [jaccard, cosine]");
        nights.configure("include file(\"shared.conf\")\nskip-unreadable = yes\nid-column = "
                + "${?DOCSIM_UNSET}\nlabel-column = ${?DOCSIM_UNSET}\n"
                + "conf { spark.app.name = ${PATH} }");
        nights.run().succeeded();
        nights.assertEqualsARunFromScratch("--measure", "jaccard,cosine");
        assertThat(Fixtures.manifest(nights.latest()).get("options").has("conf"))
                .isFalse();
    }

    @Test
    void sparksSettingsAreApplied() {
        Fixtures.write(
                nights.home.resolve("site.conf"),
                "conf.spark.hadoop { fs.fragile.impl = " + FragileDisk.class.getName() + " }");
        nights.configure("include \"site.conf\"\nconf.spark.hadoop.fs.fragile.impl.disable.cache = true");
        AtomicReference<SparkConf> seen = new AtomicReference<>();

        Run.withoutSpark(() -> FragileDisk.with(
                        step -> seen.set(SparkEnv.get().conf()),
                        () -> nights.run("--output", "fragile://" + nights.output)))
                .succeeded();

        assertThat(seen.get().get(FragileDisk.SETTING)).isEqualTo(FragileDisk.class.getName());
        assertThat(seen.get().get(FragileDisk.SETTING + ".disable.cache")).isEqualTo("true");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "conf { s3.endpoint = \"http://a:1/?x=y\" # b = c\n s3.endpoint.region: 1.50 }",
                "conf { s3 { endpoint.region = 1.50, endpoint = no, endpoint = \"http://a:1/?x=y\", endpoint = "
                        + "${?DOCSIM_UNSET} } }",
                "conf = { \"s3.endpoint\" = \"\"\"http://a:1/?x=y\"\"\", s3.endpoint.region = ${b} }\nb = \"1.50\"",
                "conf = [\"s3.endpoint=http://a:1/?x=y\", \"s3.endpoint.region=1.50\"]"
            })
    void aSettingSurvivesALongerOneThatStartsWithIt(String job) {
        assertThat(HoconFiles.sparkSettings(HoconFiles.read(
                        Run.engine().storage(), Fixtures.file("a.conf", job).toString())))
                .containsExactlyInAnyOrder("s3.endpoint=http://a:1/?x=y", "s3.endpoint.region=1.50");
    }

    @Test
    void aDryRunChecksTheInputAndWritesNothing() {
        assertThat(nights.run("--dry-run").succeeded().out())
                .containsPattern("documents +20\npairs +190\nestimated time .*\nestimated size");
        Fixtures.write(nights.input, "{\"id\": 1, \"text\": \"a\"}\n".repeat(2));
        docsim("run", nights.job, "--dry-run").refused("used twice");
        assertThat(nights.output).doesNotExist();
    }

    @ParameterizedTest
    @CsvSource({"nightly-matrix.conf, 780", "nightly-neighbors.conf, 200"})
    void theShippedJobsRun(String name, int rows) {
        docsim("run", "jobs/" + name, "--output", nights.output).succeeded();
        Path run = nights.output
                .resolve("runs")
                .resolve(Fixtures.read(nights.output.resolve("LATEST")).strip());
        assertThat(Fixtures.manifest(run).at("/counts/rows").asInt()).isEqualTo(rows);
    }
}
