package dev.docsim;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.assignableTo;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import dev.docsim.pipeline.Command;
import java.util.List;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    /** In the order in which data flows: a package may use only those before it. */
    private static final List<String> PACKAGES = List.of("""
            option markup text tagger analyzer weight measure meaning embedding kernel method engine
            input.file input.document input.table input corpus vector join report result output.format output
            state incremental pipeline command.duplicates command.neighbors command.match command.classify
            command.cluster command.evaluate command.score command nightly ml cli""".split("\\s+"));

    private static final JavaClasses CLASSES = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("dev.docsim");

    @Test
    void importsFollowTheData() {
        for (int i = 0; i < PACKAGES.size() - 1; i++) {
            noClasses()
                    .that()
                    .resideInAnyPackage("dev.docsim", qualified(PACKAGES.subList(i, i + 1))[0])
                    .should()
                    .dependOnClassesThat()
                    .resideInAnyPackage(qualified(PACKAGES.subList(i + 1, PACKAGES.size())))
                    .check(CLASSES);
        }
    }

    @Test
    void everyPackageHasItsPlace() {
        assertThat(CLASSES.getPackage("dev.docsim").getSubpackagesInTree())
                .extracting(each -> each.getName())
                .containsExactlyInAnyOrder(qualified(PACKAGES));
    }

    @Test
    void onlyTheListOfCommandsKnowsThem() {
        noClasses()
                .that()
                .resideOutsideOfPackage("dev.docsim.command..")
                .should()
                .dependOnClassesThat(assignableTo(Command.class).and(resideInAPackage("dev.docsim.command..")))
                .check(CLASSES);
    }

    @Test
    void theFormulasNeedNoSpark() {
        noClasses()
                .that()
                .resideInAnyPackage(qualified(PACKAGES.subList(0, PACKAGES.indexOf("engine"))))
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("org.apache.spark..", "org.apache.hadoop..", "scala..")
                .check(CLASSES);
    }

    private static String[] qualified(List<String> names) {
        return names.stream().map(name -> "dev.docsim." + name).toArray(String[]::new);
    }
}
