package dev.docsim.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.docsim.Fixtures;
import dev.docsim.Run;
import dev.docsim.UserError;
import dev.docsim.command.Commands;
import dev.docsim.method.MethodOptions;
import dev.docsim.ml.TermExtractor;
import dev.docsim.ml.TermWeighter;
import dev.docsim.ml.TermWeighterModel;
import dev.docsim.ml.TextScorer;
import dev.docsim.nightly.JobFile;
import dev.docsim.option.Option;
import dev.docsim.option.Option.Trait;
import dev.docsim.option.OptionGroup;
import dev.docsim.option.Options;
import dev.docsim.pipeline.Command;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.text.CaseUtils;
import org.apache.spark.ml.param.Params;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import picocli.CommandLine.ParseResult;

/** Every declared option reaches every interface, without a list of its own in any of them. */
class OptionsTest {
    private static Stream<Command> commands() {
        return Commands.ALL.stream();
    }

    /** A valid value that is not the default. */
    private static String example(Option<?> option) {
        if (option.is(Trait.INPUT_PATH) || option.is(Trait.OUTPUT_PATH)) {
            return "/" + option.name();
        }
        return Stream.concat(
                        option.type().choices().stream(), Stream.of("true", "2", "0.5", "0.25", "UTF-16", "a=b", "^"))
                .filter(value -> !value.equals(option.defaultValue()) && isValid(option, value))
                .findFirst()
                .orElseThrow(() -> new AssertionError("Add an example that suits " + option));
    }

    private static boolean isValid(Option<?> option, String value) {
        try {
            option.parse(value);
            return true;
        } catch (UserError e) {
            return false;
        }
    }

    private static Map<String, String> examples(List<Option<?>> options) {
        return options.stream().collect(Collectors.toMap(Option::name, OptionsTest::example));
    }

    @ParameterizedTest
    @MethodSource("commands")
    void eachReachesTheCommandLineJobFilesAndTheManifest(Command command) {
        Map<String, String> values = examples(command.options());
        ParseResult parsed = Arguments.commandLine()
                .parseArgs(Stream.concat(
                                Stream.of(command.name()),
                                command.options().stream()
                                        .map(option ->
                                                (option.is(Trait.POSITIONAL) ? "" : option + "=") + example(option)))
                        .toArray(String[]::new));
        Path job = Fixtures.file(
                "job.conf",
                values.entrySet().stream()
                        .map(value -> value.getKey() + " = \"" + value.getValue() + "\"\n")
                        .collect(Collectors.joining("", "command = " + command.name() + "\n", "")));

        for (Options options : List.of(
                Arguments.options(parsed.subcommand()),
                JobFile.read(Run.engine().storage(), job.toString(), Map.of()))) {
            assertThat(options.given(command.options())).isEqualTo(values);
            assertThat(options.recorded())
                    .isEqualTo(examples(command.options().stream()
                            .filter(option -> !option.is(Trait.OPERATIONAL))
                            .toList()));
        }
    }

    @Test
    void theManifestHasWhatWasRecorded() {
        Path result = Fixtures.scratch();
        Run.docsim(
                        "neighbors",
                        Fixtures.SAMPLE,
                        "--terms=words",
                        "--follow-links",
                        "--conf=secret=x",
                        "--output",
                        result)
                .succeeded();

        assertThat(Fixtures.manifest(result).get("options").toString())
                .contains(
                        "\"terms\":\"words\"",
                        "\"follow-links\":\"true\"",
                        "\"top-k\":\"10\"",
                        "\"preset\":\"documents\"")
                .doesNotContain("secret", "output", "skip-unreadable");
    }

    @Test
    void theOptionsOfTermsAndWeightsAreTheStagesParameters() {
        Map<OptionGroup, List<Params>> stages = Map.of(
                OptionGroup.TERMS,
                List.of(new TermExtractor()),
                OptionGroup.WEIGHTS,
                List.of(new TermWeighter(), new TermWeighterModel("a")));

        for (Option<?> option : MethodOptions.ALL) {
            assertThat(stages.getOrDefault(option.group(), List.of()))
                    .allSatisfy(stage -> assertThat(stage.explainParams())
                            .contains(CaseUtils.toCamelCase(option.name(), false, '-') + ": " + option.description()));
        }
    }

    @Test
    void textScorerChecksEveryMethodOptionByItsDeclaration() {
        assertThat(MethodOptions.ALL)
                // Any text is a revision or a column's name.
                .filteredOn(option -> !List.of(MethodOptions.MODEL_REVISION, MethodOptions.EMBEDDING_COLUMN)
                        .contains(option))
                .allSatisfy(option -> assertThatThrownBy(() -> new TextScorer(List.of(), Map.of(option.name(), "(")))
                        .isInstanceOf(UserError.class)
                        .hasMessageStartingWith(option.name()));
    }

    @ParameterizedTest
    @MethodSource("commands")
    void theHelpGroupsThemWithTheCommandsOwnFirst(Command command) {
        String help = Run.docsim(command.name(), "--help").succeeded().out();
        String[] sections = help.split("\n\n\\w+:\n");

        assertThat(help)
                .containsSubsequence(Stream.of(OptionGroup.values())
                        .map(group -> group.heading() + ":\n")
                        .toList());
        assertThat(command.options())
                .filteredOn(option -> !option.is(Trait.HIDDEN) && !option.is(Trait.POSITIONAL))
                .allSatisfy(option ->
                        assertThat(sections[1 + option.group().ordinal()]).contains(option.toString()));
    }
}
