package dev.tidemark.runner;

import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The runner's packages point one way, so they have no cycles. */
class ArchitectureTest {
  private static final String ROOT = "dev.tidemark.runner";

  /** A package may use only those before it. The empty name is the root package. */
  private static final List<String> ORDER =
      List.of(
          ".inspect",
          ".plan",
          ".translate",
          ".flow",
          ".trigger",
          ".exchange",
          ".sideinput",
          ".source",
          ".pardo",
          ".window",
          ".state",
          ".splittable",
          ".checkpoint",
          ".engine",
          "",
          ".console",
          ".testing");

  private static final JavaClasses CLASSES =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages(ROOT);

  private static String part(JavaClass type) {
    return type.getPackageName().substring(ROOT.length());
  }

  private static Stream<JavaClass> usedBy(JavaClass type) {
    return type.getDirectDependenciesFromSelf().stream()
        .map(use -> use.getTargetClass().getBaseComponentType())
        .filter(used -> used.getPackageName().startsWith(ROOT));
  }

  @Test
  void everyPackageHasItsPlace() {
    assertThat(CLASSES.stream().map(ArchitectureTest::part).distinct())
        .containsExactlyInAnyOrderElementsOf(ORDER);
  }

  @Test
  void packagesPointOneWay() {
    for (JavaClass type : CLASSES) {
      assertThat(usedBy(type).filter(used -> ORDER.indexOf(part(used)) > ORDER.indexOf(part(type))))
          .as("classes of later packages that %s uses", type.getName())
          .isEmpty();
    }
  }

  @Test
  void theViewsSeeOnlyReportsAndThePublicApi() {
    List<String> views = List.of(".console", ".testing");
    assertThat(
            CLASSES.stream()
                .filter(type -> views.contains(part(type)))
                .flatMap(ArchitectureTest::usedBy)
                .map(ArchitectureTest::part)
                .distinct())
        .contains(".inspect")
        .isSubsetOf("", ".inspect", ".console", ".testing");
  }

  /** These modules are plain Beam, so they run on any runner. */
  @ParameterizedTest
  @ValueSource(strings = {"io", "connectors", "dstream"})
  void librariesDoNotUseTheRunner(String module) throws IOException {
    try (Stream<Path> files = Files.walk(Path.of("..", module, "src", "main", "java"))) {
      assertThat(files.filter(Files::isRegularFile))
          .isNotEmpty()
          .allSatisfy(
              file ->
                  assertThat(Files.readString(file))
                      .doesNotContainPattern("import (static )?" + ROOT));
    }
  }
}
