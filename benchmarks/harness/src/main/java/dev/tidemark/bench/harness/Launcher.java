package dev.tidemark.bench.harness;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.tidemark.bench.workload.Report;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** Runs a trial as a process of its own, in an empty directory. */
final class Launcher {
  private static final long TIMEOUT_MINUTES = 20;

  private final Commands commands;
  private int started;

  Launcher(Commands commands) {
    this.commands = commands;
  }

  Outcome run(Trial trial) throws IOException, InterruptedException {
    try (Scratch scratch = new Scratch()) {
      // A job file cannot know the size in its input's name.
      if (trial.fixture() instanceof DataFile file) {
        Files.createSymbolicLink(scratch.path().resolve(file.content().fileName()), file.path());
      }
      Trial before = trial.before();
      return before != null && run(before, scratch.path()).equals(Outcome.FAILED)
          ? Outcome.FAILED
          : run(trial, scratch.path());
    }
  }

  private Outcome run(Trial trial, Path directory) throws IOException, InterruptedException {
    Path log =
        Files.createDirectories(Places.LOGS)
            .resolve(++started + "-" + trial.engine().id() + ".log");
    ProcessBuilder builder =
        commands.process(trial).directory(directory.toFile()).redirectErrorStream(true);
    long start = System.nanoTime();
    Process process = builder.redirectOutput(log.toFile()).start();
    try {
      boolean ended = process.waitFor(TIMEOUT_MINUTES, TimeUnit.MINUTES);
      double seconds = (System.nanoTime() - start) / 1e9;
      if (!ended || process.exitValue() != 0) {
        System.err.println("  " + (ended ? "failed" : "timed out") + ": " + trial + "; see " + log);
        return Outcome.FAILED;
      }
      Map<String, String> values = reported(log);
      values.put(Figure.PROCESS.name(), Double.toString(seconds));
      Path result = directory.resolve(ResultFile.NAME);
      if (Files.exists(result)) {
        values.put(Report.RESULT, ResultFile.digest(result));
      }
      System.err.println("  " + Numbers.plain(seconds) + " s  " + trial);
      return new Outcome(values);
    } finally {
      process.destroyForcibly().waitFor();
    }
  }

  private static Map<String, String> reported(Path log) throws IOException {
    Map<String, String> values = new HashMap<>();
    // An engine's log may hold any bytes, and the reports are ASCII.
    try (Stream<String> lines = Files.lines(log, ISO_8859_1)) {
      lines
          .filter(line -> line.startsWith(Report.PREFIX))
          .map(line -> line.split(" ", 3))
          .forEach(words -> values.put(words[1], words[2]));
    }
    return values;
  }
}
