package dev.tidemark.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import picocli.CommandLine;

/** Runs what the pages on the command line and on job files show. */
class DocsTest {
  private static final String DATA = "../examples/jobs/data/";

  @TempDir Path directory;

  @Test
  void theAggregateExampleHasItsOutput() throws IOException {
    List<String> session = blocks("command-line.md", "console").get(0).lines().toList();
    String command =
        session.get(1).replace("$ tidemark ", "").replace("clicks.csv", DATA + "clicks.csv");

    assertThat(Cli.run(command).lines()).isEqualTo(session.subList(2, session.size()));
  }

  @Test
  void everyFlagOfAggregateIsListed() throws IOException {
    CommandLine aggregate = Main.parser("aggregate").getSubcommands().get("aggregate");

    assertThat(page("command-line.md"))
        .contains(
            aggregate.getCommandSpec().options().stream()
                .map(flag -> flag.longestName().replace("flink-master", "flinkMaster"))
                .toList());
  }

  @Test
  void theJobFilesRun() throws IOException {
    List<String> jobs = blocks("job-files.md", "yaml");
    String first = jobs.get(0).replace("data/", DATA);

    assertThat(Cli.job(directory, first, "").lines()).contains("ada,30.75,2026-03-01T09:00:00Z");
    assertThat(page("job-files.md"))
        .contains(Cli.job(directory, first.replace("action", "acton"), "").mistake());
    assertThat(Cli.job(directory, jobs.get(1), "").lines()).containsExactly("number", "4");
  }

  private static List<String> blocks(String page, String language) throws IOException {
    return Pattern.compile("(?s)```" + language + "\n(.*?)```")
        .matcher(page(page))
        .results()
        .map(block -> block.group(1))
        .toList();
  }

  private static String page(String name) throws IOException {
    return Files.readString(Path.of("../docs", name));
  }
}
