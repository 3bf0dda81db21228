package dev.docsim.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.docsim.Fixtures;
import dev.docsim.Run;
import dev.docsim.command.Commands;
import dev.docsim.option.Option;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CompletionTest {
    /** picocli names an option's list of choices after its label, so two options must not share one. */
    @Test
    void optionsWithChoicesHaveLabelsOfTheirOwn() {
        assertThat(Commands.ALL)
                .allSatisfy(command -> assertThat(command.options())
                        .filteredOn(option -> !option.type().choices().isEmpty())
                        .extracting(Option::label)
                        .doesNotHaveDuplicates());
    }

    @ParameterizedTest
    @CsvSource({
        "nei, neighbors",
        "score x --word-s, --word-similarity",
        "score x --word-similarity wu, wu-palmer",
        "matrix --format pa, parquet"
    })
    void bashCompletes(String typed, String expected) throws IOException {
        Path script =
                Fixtures.file("completion", Run.docsim("completion").succeeded().out());
        Process bash = new ProcessBuilder(
                        "bash",
                        "-c",
                        "source \"$0\"; COMP_LINE=\"docsim $1\"; COMP_WORDS=($COMP_LINE); "
                                + "COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); _complete_docsim; echo ${COMPREPLY[@]}",
                        script.toString(),
                        typed)
                .start();
        assertThat(bash.getInputStream()).hasContent(expected);
    }
}
