package dev.docsim.input;

import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.docsim.Fixtures;
import dev.docsim.UserError;
import dev.docsim.command.Commands;
import dev.docsim.input.file.InputSettings;
import dev.docsim.option.Options;
import java.util.Map;
import org.junit.jupiter.api.Test;

class HeaderCheckTest {
    private static void check(String name, String content, Map<String, String> options) {
        InputSettings settings = InputSettings.of(Options.of(Commands.ALL.get(0).options(), options));
        HeaderCheck.run(Map.of(), Fixtures.file(name, content).toString(), settings, true);
    }

    @Test
    void aMissingColumnIsNamedWithItsOption() {
        assertThatThrownBy(() -> check("a.csv", "key,body\n1,x\n", Map.of()))
                .isInstanceOf(UserError.class)
                .hasMessageContaining("has no column 'text'. It has: key, body.");
        assertThatThrownBy(() -> check("a.csv", "key,text\n1,x\n", Map.of("id-column", "kye")))
                .hasMessageEndingWith("has no column 'kye'. It has: key, text. Name the right one with --id-column.");
    }

    @Test
    void whatTheRunWouldReadOrSkipPasses() {
        assertThatCode(() -> {
                    check("a.csv", "note,note,Key,text\n,,1,x\n", Map.of("id-column", "key"));
                    check("a.jsonl", "{\"id\":1}\n{\"text\":\"x\"}\n", Map.of());
                    check("a.parquet", "damaged", Map.of());
                })
                .doesNotThrowAnyException();
    }
}
