package dev.tidemark.it.recovery;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tidemark.it.support.Child;
import dev.tidemark.it.support.Folders;
import dev.tidemark.it.support.Tidemark;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Kills real processes at seeded random moments, and compares their output with an undisturbed
 * run's. {@code -Dtidemark.kills=100} sets the kills for each job, and {@code -Dtidemark.seed} the
 * seed.
 */
class CrashIT {
  private static final int KILLS = Integer.getInteger("tidemark.kills", 10);

  private final Random random = new Random(Long.getLong("tidemark.seed", 1));
  @TempDir private Path directory;

  @Test
  void aggregateLosesAndDoublesNothing() throws Exception {
    Path rides = Rides.write(directory.resolve("rides"), 300_000, 40);
    String window = "--window=sliding:60s/20s";
    String batch = "--batch-rows=200";
    try (Child job = Tidemark.start(directory, Rides.aggregate(rides, window, batch))) {
      job.awaitSuccess();
    }
    List<String> undisturbed = Folders.lines(directory.resolve("out"), 1);
    assertThat(undisturbed).hasSizeGreaterThan(10_000);

    crash(
        undisturbed,
        1,
        home ->
            Tidemark.start(
                home,
                Rides.aggregate(
                    rides,
                    window,
                    batch,
                    "--checkpoint-dir=state",
                    "--checkpoint-interval=50ms",
                    workers())));
  }

  @Test
  void aStockBeamPipelineLosesAndDoublesNothing() throws Exception {
    crash(
        StockPipeline.expected(),
        0,
        home ->
            Tidemark.startMain(
                home,
                StockPipeline.class,
                "--runner=TidemarkRunner",
                "--checkpointDir=state",
                "--checkpointInterval=50ms",
                workers()));
  }

  /** Runs the job to its end, in a new directory each time, until it has been killed enough. */
  private void crash(List<String> expected, int headerLines, Function<Path, Child> start)
      throws IOException, InterruptedException {
    Set<String> right = new HashSet<>(expected);
    int kills = 0;
    int halfway = 0;
    Path home;
    do {
      home = Files.createTempDirectory(directory, "run");
      Path out = home.resolve("out");
      while (runAndMaybeKill(start.apply(home), home, needsMore(kills, halfway))) {
        kills++;
        List<String> sofar = Folders.lines(out, headerLines);
        assertThat(sofar)
            .as("after kill " + kills)
            .doesNotHaveDuplicates()
            .allMatch(right::contains);
        halfway += !sofar.isEmpty() && sofar.size() < expected.size() ? 1 : 0;
      }
      assertThat(Folders.lines(out, headerLines))
          .as("after " + kills + " kills")
          .isEqualTo(expected);
    } while (needsMore(kills, halfway));
    System.out.printf("%d kills, %d of them with part of the output written%n", kills, halfway);
    assertThat(halfway).as("kills with part of the output written").isPositive();

    var finished = Folders.contents(home.resolve("out"));
    runAndMaybeKill(start.apply(home), home, false);
    assertThat(Folders.contents(home.resolve("out")))
        .as("a finished job run again")
        .isEqualTo(finished);
  }

  /** Goes beyond the count if chance has put no kill in the middle of the output. */
  private static boolean needsMore(int kills, int halfway) {
    return kills < KILLS || (halfway == 0 && kills < KILLS + 50);
  }

  /** Returns true if the job was killed, and false if it came to its end. */
  private boolean runAndMaybeKill(Child job, Path home, boolean kill)
      throws IOException, InterruptedException {
    try (job) {
      if (kill) {
        // Most kills wait for progress first; the rest fall in the start-up or the restore.
        Path watched = home.resolve(random.nextBoolean() ? "state" : "out");
        List<Path> before = Folders.list(watched);
        boolean early = random.nextInt(5) == 0;
        job.await(
            "progress", () -> early || !job.isAlive() || !Folders.list(watched).equals(before));
        Thread.sleep(random.nextInt(early ? 1500 : 300));
        if (job.isAlive()) {
          job.kill();
          return job.awaitExit() != 0;
        }
      }
      job.awaitSuccess();
      return false;
    }
  }

  private String workers() {
    return "--workers=" + (1 + random.nextInt(4));
  }
}
