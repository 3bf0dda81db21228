package dev.docsim.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.docsim.Fixtures;
import dev.docsim.Run;
import dev.docsim.command.Commands;
import dev.docsim.option.Option;
import dev.docsim.option.OptionGroup;
import dev.docsim.pipeline.Command;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.text.StringTokenizer;
import org.apache.commons.text.matcher.StringMatcherFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ManualTest {
    /** A block of commands, and the block that shows some of what they print. */
    private static final Pattern EXAMPLE = Pattern.compile("(?s)```sh\n(\\./docsim.*?)```(?:\\s*```text\n(.*?)```)?");

    @ParameterizedTest
    @ValueSource(
            strings = {
                "README.md",
                "docs/guides/related-documents.md",
                "docs/guides/duplicates.md",
                "docs/guides/matching.md",
                "docs/guides/sentences.md"
            })
    void everyCommandRunsAndPrintsWhatThePageShows(String page) {
        Path results = Fixtures.scratch().resolve("results");
        List<MatchResult> examples =
                EXAMPLE.matcher(Fixtures.read(Path.of(page))).results().toList();

        assertThat(examples).isNotEmpty().allSatisfy(example -> {
            String printed = example.group(1)
                    .replace("\\\n", "")
                    .lines()
                    .filter(line -> line.startsWith("./docsim"))
                    .map(line -> run(line, results))
                    .collect(Collectors.joining());
            Stream.ofNullable(example.group(2))
                    .flatMap(String::lines)
                    .forEach(line -> assertThat(printed).contains(line.replaceFirst(" ?….*", "")));
        });
    }

    private static String run(String line, Path results) {
        List<String> words = new StringTokenizer(
                        line.replaceFirst(" +#.*", "").replace(" results/", " " + results + "/"))
                .setQuoteMatcher(StringMatcherFactory.INSTANCE.doubleQuoteMatcher())
                .getTokenList();
        List<Object> elsewhere =
                words.get(1).equals("run") ? List.of("--output", results.resolve("neighbors")) : List.of();
        Run run = Run.docsim(words.subList(1, words.size()), elsewhere).succeeded();
        return (run.out() + run.err()).replace(results.toString(), "results");
    }

    @Test
    void theReferenceIsThatOfTheOptions() {
        Path generated = Fixtures.write(Path.of("target/options.md"), reference());
        assertThat(Path.of("docs/options.md"))
                .as("Copy " + generated + " to docs/")
                .hasSameTextualContentAs(generated);
    }

    private static String reference() {
        List<Option<?>> shared = Commands.ALL.get(0).options().stream()
                .filter(option -> Commands.ALL.stream()
                        .allMatch(command -> command.options().contains(option)))
                .toList();
        StringBuilder page = new StringBuilder("""
                # Options

                <!-- Generated from the options' declarations by ManualTest. -->

                An option has the same name everywhere: `--top-k` on the command line, `top-k` in a job file, `topK` in
                Java, and `top_k` in Python. A [preset](methods.md#presets) may change the method's defaults.

                ## Of each command
                """);
        for (Command command : Commands.ALL) {
            page.append(table(
                    command.name() + "\n\n" + command.description(),
                    command.options().stream().filter(option -> !shared.contains(option))));
        }
        page.append("\n## Of all commands\n");
        for (OptionGroup group : OptionGroup.values()) {
            page.append(table(group.heading(), shared.stream().filter(option -> option.group() == group)));
        }
        return page.toString();
    }

    private static String table(String heading, Stream<Option<?>> options) {
        String rows = options.filter(option -> !option.is(Option.Trait.HIDDEN))
                .map(option -> {
                    String usage = option.is(Option.Trait.POSITIONAL)
                            ? option.label()
                            : (option + " " + option.label()).strip();
                    return "| `" + usage.replace("|", "\\|") + "` | " + option.description() + " |\n";
                })
                .collect(Collectors.joining());
        return rows.isEmpty() ? "" : "\n### " + heading + "\n\n| Option | Meaning |\n|---|---|\n" + rows;
    }
}
