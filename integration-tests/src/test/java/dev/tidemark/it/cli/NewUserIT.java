package dev.tidemark.it.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.tidemark.it.support.Child;
import dev.tidemark.it.support.Project;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Uses what {@code mvn package} gives, as someone without the source tree would. */
class NewUserIT {
  private static final String VERSION = System.getProperty("tidemark.version");
  private static final Path SAMPLE =
      Project.root().resolve("integration-tests/src/test/resources/new-user");

  @TempDir static Path home;
  private static Path link;
  private static Path installation;

  @TempDir Path work;

  @BeforeAll
  static void unpack() throws IOException {
    Path folder = Files.createDirectory(home.resolve("my tools"));
    Path archive = Project.root().resolve("cli/target/tidemark-" + VERSION + ".tar.gz");
    Child.run("tar", folder, List.of("tar", "-xzf", archive.toString()));
    installation = folder.resolve("tidemark-" + VERSION);
    link =
        Files.createSymbolicLink(
            home.resolve("tidemark"), home.relativize(installation.resolve("bin/tidemark")));
  }

  @Test
  void theArchiveRunsThroughALinkFromAPathWithSpaces() throws IOException {
    useEveryWay(Path.of(System.getProperty("java.home")));
  }

  @Test
  void theArchiveRunsOnJava25() throws IOException {
    Optional<Path> jdk;
    try (Stream<Path> beside = Files.list(Path.of(System.getProperty("java.home")).getParent())) {
      jdk =
          beside.filter(path -> path.getFileName().toString().matches(".*\\b25\\b.*")).findFirst();
    }
    assumeTrue(jdk.isPresent(), "no JDK 25 beside this one");
    useEveryWay(jdk.get());
  }

  @Test
  void aMavenProjectNeedsOneDependency() throws IOException {
    Files.copy(SAMPLE.resolve("pom.xml"), work.resolve("pom.xml"));
    Path source = Path.of("src/main/java/FirstPipeline.java");
    Files.createDirectories(work.resolve(source).getParent());
    Files.copy(SAMPLE.resolve(source), work.resolve(source));

    Child.run(
        "new-project",
        work,
        List.of(
            "mvn",
            "-B",
            "-q",
            "-Dmaven.repo.local=" + repositoryWithTheRunner(),
            "-Dtidemark.version=" + VERSION,
            "compile",
            "dependency:build-classpath",
            "-Dmdep.outputFile=classpath"));
    String libraries = Files.readString(work.resolve("classpath"));
    String classPath = "target/classes" + File.pathSeparator + libraries;
    String state =
        Child.run(
            "new-project",
            work,
            List.of(
                Project.jdk("java"), "-cp", classPath, "FirstPipeline", "--runner=TidemarkRunner"));

    assertThat(state).isEqualTo("DONE\n");
    assertThat(Files.readAllLines(work.resolve("counts.txt")))
        .containsExactlyInAnyOrder("ebb,2", "flood,1");
    assertThat(libraries)
        .doesNotContain("picocli", "javalin", "jetty", "flink", "slf4j-simple", "logback", "log4j");
  }

  @Test
  void theLibrariesComeWithSourcesAndJavadoc() {
    for (String module : List.of("runner", "io", "connectors", "dstream", "dashboard")) {
      String jar = "%s/target/tidemark-%1$s-%s".formatted(module, VERSION);
      assertThat(Project.root().resolve(jar + "-sources.jar")).isNotEmptyFile();
      assertThat(Project.root().resolve(jar + "-javadoc.jar")).isNotEmptyFile();
    }
  }

  private void useEveryWay(Path jdk) throws IOException {
    Files.writeString(work.resolve("my rows.csv"), "tide\nebb\nflood\nebb\n");
    Path jobs = installation.resolve("examples/jobs");

    assertThat(run(jdk, work, "--version")).isEqualTo("tidemark " + VERSION + "\n");
    assertThat(run(jdk, work, "aggregate", "my rows.csv", "--key", "tide"))
        .isEqualTo("tide,count\nebb,2\nflood,1\n");
    assertThat(run(jdk, jobs, "run", "trending-tags.yaml")).contains("#sea,3");
    assertThat(run(jdk, jobs, "run", "hourly-revenue-sql.yaml")).contains(",3,69.75");
    assertThat(
            run(jdk, work, "java", SAMPLE.resolve("src/main/java/FirstPipeline.java").toString()))
        .isEqualTo("DONE\n");
  }

  /** Runs a command that must succeed without a warning. */
  private static String run(Path jdk, Path directory, String... arguments) {
    Map<String, String> environment =
        Map.of("JAVA_HOME", jdk.toString(), "XDG_CACHE_HOME", home.resolve("my cache").toString());
    List<String> command = Stream.concat(Stream.of(link.toString()), Stream.of(arguments)).toList();
    try (Child child = Child.start("unpacked", directory, environment, command)) {
      assertThat(child.awaitSuccess().stderr().lines())
          .allMatch(line -> line.startsWith("Done after "));
      return child.stdout();
    }
  }

  /** A local repository that holds this build's runner, and links to all else in the real one. */
  private Path repositoryWithTheRunner() throws IOException {
    Path real = Path.of(System.getProperty("localRepository"));
    Path repository = Files.createDirectory(work.resolve("repository"));
    try (Stream<Path> groups = Files.list(real)) {
      for (Path group : groups.filter(path -> !path.endsWith("dev")).toList()) {
        Files.createSymbolicLink(repository.resolve(group.getFileName()), group);
      }
    }
    install(repository, "tidemark-parent", "pom", "pom.xml");
    install(repository, "tidemark-runner", "pom", "runner/pom.xml");
    install(
        repository, "tidemark-runner", "jar", "runner/target/tidemark-runner-" + VERSION + ".jar");
    return repository;
  }

  private static void install(Path repository, String artifact, String type, String file)
      throws IOException {
    Path directory =
        Files.createDirectories(repository.resolve("dev/tidemark/" + artifact + "/" + VERSION));
    Files.copy(
        Project.root().resolve(file), directory.resolve(artifact + "-" + VERSION + "." + type));
  }
}
