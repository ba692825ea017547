package dev.tidemark.cli;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.xerial.snappy.OSInfo;
import picocli.CommandLine.Command;

/** Runs a few tiny jobs, so that the launcher can archive the classes that most jobs load. */
@Command(name = "warm-up", hidden = true)
final class WarmUpCommand implements Callable<Integer> {
  private static final int PATIENCE_SECONDS = 45;
  private static final String AGGREGATION =
      "--time at --key user --window fixed:10s --agg count,sum:amount";
  private static final String JOB =
      """
      pipeline:
        type: chain
        transforms:
          - {type: Create, config: {elements: [{user: a, amount: 1}]}}
          - {type: Filter, config: {keep: amount > 0}}
          - {type: Combine, config: {group_by: user, combine: {amount: sum}}}
          - {type: WriteToStdout, config: {format: jsonl}}
      """;

  @Override
  public Integer call() throws IOException {
    // The user's real command waits for this one, which must never keep it waiting long.
    CompletableFuture.delayedExecutor(PATIENCE_SECONDS, TimeUnit.SECONDS)
        .execute(() -> Runtime.getRuntime().halt(1));
    unpackSnappy();
    Path rows = Files.createTempFile("tidemark-", ".csv");
    Path results = Files.createTempFile("tidemark-", ".csv");
    Path job = Files.createTempFile("tidemark-", ".yaml");
    try {
      Files.writeString(
          rows, "user,at,amount\na,2024-01-01T00:00:17Z,1.5\nb,2024-01-01T00:00:36Z,2\n");
      Files.writeString(job, JOB);
      return aggregate(rows, "--format", "table")
          | aggregate(rows, "--output", results.toString())
          | aggregate(rows, "--watermark", "15s", "--explain")
          | Main.execute("run", job.toString());
    } finally {
      Files.delete(rows);
      Files.delete(results);
      Files.delete(job);
    }
  }

  /** Beam uses this native library, which would otherwise unpack itself anew in every run. */
  private static void unpackSnappy() throws IOException {
    String name = System.mapLibraryName("snappyjava");
    String resource = "native/" + OSInfo.getNativeLibFolderPathForCurrentOS() + "/" + name;
    Path directory = Path.of(System.getProperty("tidemark.cache"));
    try (InputStream library = OSInfo.class.getResourceAsStream(resource)) {
      if (library != null) {
        Path whole =
            Files.write(
                directory.resolve(name + ProcessHandle.current().pid()), library.readAllBytes());
        Files.move(whole, directory.resolve(name), StandardCopyOption.ATOMIC_MOVE);
      }
    }
  }

  private static int aggregate(Path rows, String... flags) {
    List<String> words = new ArrayList<>(List.of("aggregate", rows.toString()));
    words.addAll(List.of(AGGREGATION.split(" ", -1)));
    words.addAll(List.of(flags));
    return Main.execute(words.toArray(String[]::new));
  }
}
