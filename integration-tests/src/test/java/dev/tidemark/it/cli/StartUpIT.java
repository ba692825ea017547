package dev.tidemark.it.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tidemark.it.support.Child;
import dev.tidemark.it.support.Tidemark;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The work that a command saves at its start changes nothing that it does. */
class StartUpIT {
  private static final String COMPILER = "com.sun.tools.javac.main.JavaCompiler ";

  @TempDir Path directory;

  @Test
  void aProgramIsCompiledAgainOnlyWhenItChanges() throws IOException {
    writeProgram("System.out.print(1);");
    assertThat(run("java", "Program.java")).isEqualTo("1");
    assertThat(directory.resolve("classes.log")).content().contains(COMPILER);

    assertThat(run("java", "Program.java")).isEqualTo("1");
    assertThat(directory.resolve("classes.log")).content().doesNotContain(COMPILER);

    writeProgram("System.out.print(2);");
    assertThat(run("java", "Program.java")).isEqualTo("2");
  }

  @Test
  void aProgramCanParseAnyOfBeamsOptions() throws IOException {
    writeProgram(
        """
        System.out.print(
            PipelineOptionsFactory.fromArgs("--streaming").create()
                .as(StreamingOptions.class).isStreaming());""");

    assertThat(run("java", "Program.java")).isEqualTo("true");
  }

  @Test
  void aJobTakesOptionsThatAreNotTidemarksOwn() throws IOException {
    Files.writeString(directory.resolve("rows.csv"), "at\n1\n");

    assertThat(run("aggregate", "rows.csv", "--workers=1", "--appName=rows"))
        .isEqualTo("count\n1\n");
  }

  /** The directory's name makes the source differ from that of every earlier test run. */
  private void writeProgram(String body) throws IOException {
    Files.writeString(
        directory.resolve("Program.java"),
        """
        import org.apache.beam.sdk.options.*;
        class Program { public static void main(String[] arguments) { %s } } // %s
        """
            .formatted(body, directory));
  }

  private String run(String... arguments) {
    Map<String, String> logging = Map.of("TIDEMARK_JAVA_OPTS", "-Xlog:class+load:file=classes.log");
    try (Child command = Tidemark.start(directory, logging, List.of(arguments))) {
      return command.awaitSuccess().stdout();
    }
  }
}
