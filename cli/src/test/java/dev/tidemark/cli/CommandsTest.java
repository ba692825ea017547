package dev.tidemark.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CommandsTest {
  @TempDir Path directory;

  @ParameterizedTest
  @ValueSource(strings = {"aggregate", "run", "java", "state", "view", "classpath", "completion"})
  void everyCommandHasHelpWithAnExampleAndAVersion(String command) {
    String help = String.join("\n", Cli.run(command, "--help").lines());

    assertThat(help.substring(help.indexOf("Examples:"))).contains("tidemark " + command);
    assertThat(Cli.run(command, "--version").lines())
        .singleElement()
        .asString()
        .startsWith("tidemark ");
  }

  @Test
  void completionKnowsTheFlags() {
    assertThat(Cli.run("completion").out()).contains("--allowed-lateness", "complete -F");
  }

  @Test
  void aMisspeltCommandGetsASuggestion() {
    assertThat(Cli.run("agregate x.csv").mistake())
        .isEqualTo("unknown command 'agregate'; did you mean 'aggregate'?");
  }

  @ParameterizedTest
  @ValueSource(strings = {"aggregate", "run", "java", "state", "view"})
  void aMissingFileIsNamed(String command) {
    assertThat(Cli.run(command, directory.resolve("nothing")).mistake()).contains("nothing");
  }

  @Test
  void aCompileErrorNamesItsLine() {
    Path source = Cli.write(directory, "Broken.java", "class Broken {\n  int x = y;\n}\n");

    assertThat(Cli.run("java", source).mistake()).contains("Broken.java:2: cannot find symbol");
  }

  @Test
  void aProgramThatNamesNoRunnerGetsTidemarkAndTheOptions() {
    Path source =
        Cli.write(
            directory,
            "anything.java",
            """
            import org.apache.beam.sdk.Pipeline;
            import org.apache.beam.sdk.transforms.Create;

            public class Hello {
              public static void main(String[] arguments) {
                Pipeline pipeline = Pipeline.create();
                pipeline.apply(Create.of(1));
                pipeline.run().waitUntilFinish();
                var options = pipeline.getOptions();
                System.out.println(options.getRunner().getSimpleName() + " " + options.getJobName());
                System.out.println(String.join(" ", arguments));
              }
            }
            """);

    assertThat(Cli.run("java --jobName=tides", source, "one --help").lines())
        .containsExactly("TidemarkRunner tides", "one --help");
  }
}
