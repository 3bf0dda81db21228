package dev.docsim.deploy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import dev.docsim.Fixtures;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Locale;
import org.junit.jupiter.api.Test;

/** The manifest against the operator's schema. An unknown field counts as a fault, since Kubernetes would drop it. */
class KubernetesTest {
    private static final File SCHEMA = new File("../shared/schemas/scheduledsparkapplications.crd.yaml");

    @Test
    void theScheduledApplicationFitsTheSchema() throws IOException {
        assumeTrue(SCHEMA.exists());
        YAMLMapper yaml = new YAMLMapper();
        JsonNode definition = yaml.readTree(SCHEMA).get("spec");
        JsonNode version = definition.at("/versions/0");
        JsonNode application = yaml.readTree(new File("deploy/scheduled-spark-application.yaml"));

        assertThat(application.get("apiVersion").asText())
                .isEqualTo(definition.get("group").asText() + "/"
                        + version.get("name").asText());
        assertThat(application.get("kind")).isEqualTo(definition.at("/names/kind"));
        assertThat(application.at("/spec/concurrencyPolicy").asText()).isEqualTo("Forbid");
        check("spec", application.get("spec"), version.at("/schema/openAPIV3Schema/properties/spec"));
    }

    private static void check(String path, JsonNode value, JsonNode schema) {
        String type = value.isIntegralNumber()
                ? "integer"
                : value.getNodeType().name().toLowerCase(Locale.ROOT);
        assertThat(type).as(path).isEqualTo(schema.path("type").asText("a known field"));
        if (schema.has("enum")) {
            assertThat(schema.get("enum")).as(path).contains(value);
        }
        schema.path("required")
                .forEach(name -> assertThat(value.has(name.asText()))
                        .as(path + "." + name)
                        .isTrue());
        if (value.isArray()) {
            value.forEach(item -> check(path + "[]", item, schema.get("items")));
        }
        value.properties()
                .forEach(field -> check(
                        path + "." + field.getKey(),
                        field.getValue(),
                        schema.has("properties")
                                ? schema.get("properties").path(field.getKey())
                                : schema.path("additionalProperties")));
    }

    @Test
    void theImageNeedsOnlyWhatTheReleaseArchiveHas() {
        String dockerfile = Fixtures.read(Path.of("deploy/Dockerfile"));
        assertThat(dockerfile).contains("ARG JAR=docsim.jar");
        assertThat(dockerfile
                        .lines()
                        .filter(line -> line.startsWith("COPY") && !line.contains("JAR"))
                        .map(line -> Path.of(line.split(" ")[1])))
                .isNotEmpty()
                .allSatisfy(source -> {
                    assertThat(source).exists();
                    assertThat(Path.of("src/main/assembly/release.xml"))
                            .content()
                            .contains(source.getName(0) + "/**");
                });
    }
}
