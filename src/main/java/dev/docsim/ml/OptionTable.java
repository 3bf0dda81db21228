package dev.docsim.ml;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.docsim.command.Commands;
import dev.docsim.option.Option;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Prints the commands and their options as JSON, from which the Python package's build generates its functions. */
final class OptionTable {
    private OptionTable() {}

    public static void main(String[] arguments) throws IOException {
        List<Map<String, Object>> commands = Commands.ALL.stream()
                .map(command -> Map.of(
                        "name", command.name(),
                        "description", command.description(),
                        "options",
                                Call.options(command).stream()
                                        .filter(option -> !option.is(Option.Trait.HIDDEN))
                                        .map(OptionTable::describe)
                                        .toList()))
                .toList();
        new ObjectMapper().writeValue(System.out, commands);
    }

    private static Map<String, Object> describe(Option<?> option) {
        return Map.of(
                "keyword", Spelling.SNAKE_CASE.of(option.name()),
                "param", Spelling.CAMEL_CASE.of(option.name()),
                "group", option.group(),
                "shape", option.type().shape(),
                "traits",
                        List.of(Option.Trait.values()).stream()
                                .filter(option::is)
                                .toList(),
                "choices", option.type().choices(),
                "default", Objects.toString(option.defaultValue(), ""),
                "help", Spelling.SNAKE_CASE.inText(option.description()));
    }
}
