package dev.tidemark.conformance;

import java.io.File;
import java.io.IOException;
import java.lang.reflect.Modifier;
import java.net.URISyntaxException;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.stream.Stream;
import org.apache.beam.sdk.PipelineTest;
import org.apache.beam.sdk.testing.LargeKeys;
import org.apache.beam.sdk.testing.NeedsRunner;
import org.apache.beam.sdk.testing.UsesExternalService;
import org.apache.beam.sdk.testing.UsesJavaExpansionService;
import org.apache.beam.sdk.testing.UsesKms;
import org.apache.beam.sdk.testing.UsesPythonExpansionService;
import org.apache.beam.sdk.testing.UsesSdkHarnessEnvironment;
import org.junit.Test;
import org.junit.experimental.categories.Categories.CategoryFilter;
import org.junit.experimental.categories.Category;
import org.junit.runner.Description;
import org.junit.runner.Request;
import org.junit.runner.manipulation.Filter;

/** Finds the tests in the SDK's tests jar that need a runner and nothing outside this JVM. */
final class Catalogue {
  private static final Filter WANTED =
      CategoryFilter.include(NeedsRunner.class)
          .intersect(
              CategoryFilter.exclude(
                  UsesExternalService.class,
                  UsesJavaExpansionService.class,
                  UsesPythonExpansionService.class,
                  UsesSdkHarnessEnvironment.class,
                  UsesKms.class,
                  LargeKeys.Above100MB.class));

  /**
   * Classes with these words in their names are never loaded. They call Google Cloud or an
   * expansion service, or, the last one, need a JSON Schema library that the SDK does not bring.
   */
  private static final List<String> NOT_LOADED =
      List.of("Gbek", "EncryptedKeyTest", "Xlang", "ExternalTest", "JsonSchemaConversionTest");

  private Catalogue() {}

  /** One entry for each method and set of parameters, in a fixed order. */
  static List<Description> read() throws IOException, URISyntaxException {
    File tests =
        new File(PipelineTest.class.getProtectionDomain().getCodeSource().getLocation().toURI());
    try (JarFile jar = new JarFile(tests)) {
      return jar.stream()
          .map(JarEntry::getName)
          .filter(file -> file.startsWith("org/apache/beam/sdk/") && file.endsWith(".class"))
          .filter(file -> !file.endsWith("IT.class"))
          .filter(file -> NOT_LOADED.stream().noneMatch(file::contains))
          .<Class<?>>map(Catalogue::load)
          .filter(Catalogue::hasTestsInCategories)
          .flatMap(type -> leaves(Request.aClass(type).getRunner().getDescription()))
          .filter(WANTED::shouldRun)
          .sorted(
              Comparator.comparing(Description::getClassName)
                  .thenComparing(Description::getMethodName))
          .toList();
    }
  }

  private static Class<?> load(String file) {
    String name = file.substring(0, file.lastIndexOf('.')).replace('/', '.');
    try {
      return Class.forName(name, false, Catalogue.class.getClassLoader());
    } catch (ClassNotFoundException e) {
      throw new IllegalStateException(e);
    }
  }

  private static boolean hasTestsInCategories(Class<?> type) {
    boolean all = type.isAnnotationPresent(Category.class);
    return !Modifier.isAbstract(type.getModifiers())
        && Arrays.stream(type.getMethods())
            .filter(method -> method.isAnnotationPresent(Test.class))
            .anyMatch(method -> all || method.isAnnotationPresent(Category.class));
  }

  private static Stream<Description> leaves(Description node) {
    return node.isTest() ? Stream.of(node) : node.getChildren().stream().flatMap(Catalogue::leaves);
  }
}
