package dev.docsim.deploy;

import static dev.docsim.Run.docsim;
import static org.assertj.core.api.Assertions.assertThat;

import dev.docsim.Fixtures;
import dev.docsim.Run;
import dev.docsim.embedding.TinyModel;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** The real model, from the hub. */
class ModelIT {
    @Test
    void thePresetFindsWhatSharesNoWord() {
        Path corpus = Fixtures.corpus(Map.of(
                "a", "My automobile will not start",
                "b", "The car's engine is dead",
                "c", "Knead the dough well",
                "d", "How to bake bread"));
        List<Object> command = List.of("neighbors", corpus, "--preset", "meaning", "--top-k", 1);

        assertThat(docsim(command).column("neighbor")).containsExactly("b", "a", "d", "c");
        assertThat(Program.submit("4.0", List.of(), command).finish().rows())
                .isEqualTo(docsim(command).rows());
    }

    @Test
    void aRunWithAModelFolderOpensNoConnection() {
        Path trace = Fixtures.scratch().resolve("trace");
        Run run = new Program(
                        Program.sparkEnvironment("4.1", Map.of()),
                        List.of("strace", "-f", "--seccomp-bpf", "-e", "trace=connect,sendto,sendmmsg", "-o", trace),
                        Program.sparkHome("4.1").resolve("bin/spark-submit"),
                        Program.JAR,
                        List.of("neighbors", Fixtures.corpus(Fixtures.randomTexts(1, 20))),
                        List.of("--model", new TinyModel(1).folder()))
                .finish();

        assertThat(run.rows()).isNotEmpty();
        // Spark's one executor fetches the jar from its driver, which shows that the trace sees connections.
        assertThat(Fixtures.read(trace).lines().filter(call -> call.contains("AF_INET")))
                .isNotEmpty()
                .allMatch(call -> call.contains("127.0.0.1") && !call.contains("htons(53)"));
    }
}
