package dev.tidemark.bench.harness;

import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;

/** Runs suites: each trial in turn, round after round. */
record Session(Commands commands, Launcher launcher, Predicate<Engine> engines, int runs) {
  Measurements measure(Suite suite) throws IOException, InterruptedException {
    List<Trial> trials = wanted(suite.trials());
    List<Closeable> opened = new ArrayList<>();
    try {
      for (Fixture fixture : fixtures(trials)) {
        opened.add(fixture.open());
      }
      Measurements measurements = new Measurements();
      for (int round = 0; round < Math.min(runs, suite.mostRuns()); round++) {
        for (Trial trial : trials) {
          measurements.add(trial, launcher.run(trial));
        }
      }
      for (Trial trial : trials) {
        Trial witness = trial.witness();
        if (witness != null && engines.test(witness.engine()) && !measurements.ran(witness)) {
          measurements.add(witness, launcher.run(witness));
        }
      }
      return measurements;
    } finally {
      for (Closeable fixture : opened) {
        fixture.close();
      }
    }
  }

  /** Prints the commands of a suite, and makes the files that they read. */
  void printCommands(Suite suite) throws IOException {
    List<Trial> trials = wanted(suite.trials());
    for (Fixture fixture : fixtures(trials)) {
      fixture.open().close();
    }
    for (Trial trial : trials) {
      if (trial.before() != null) {
        System.out.println(commands.line(trial.before()));
      }
      System.out.println(commands.line(trial));
    }
  }

  private List<Trial> wanted(List<Trial> trials) {
    return trials.stream().filter(trial -> engines.test(trial.engine())).toList();
  }

  private static List<Fixture> fixtures(List<Trial> trials) {
    return trials.stream().map(Trial::fixture).filter(Objects::nonNull).distinct().toList();
  }
}
