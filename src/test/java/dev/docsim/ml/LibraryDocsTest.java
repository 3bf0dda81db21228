package dev.docsim.ml;

import static org.assertj.core.api.Assertions.assertThat;

import dev.docsim.Fixtures;
import java.nio.file.Path;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class LibraryDocsTest {
    @Test
    void everyExampleIsFromTheExampleProject() {
        Path project = Path.of("src/test/library");
        String code = Fixtures.files(project).stream()
                .filter(file -> !file.startsWith("target/"))
                .map(file -> Fixtures.read(project.resolve(file)))
                .collect(Collectors.joining());
        assertThat(Pattern.compile("```(?:java|python|xml)\n(.*?)```", Pattern.DOTALL)
                        .matcher(Fixtures.read(Path.of("docs/library.md")))
                        .results())
                .hasSizeGreaterThanOrEqualTo(4)
                .allSatisfy(example -> assertThat(code).containsIgnoringWhitespaces(example.group(1)));
    }
}
