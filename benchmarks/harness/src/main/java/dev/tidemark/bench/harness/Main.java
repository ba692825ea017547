package dev.tidemark.bench.harness;

import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.Callable;
import java.util.regex.Pattern;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;

/** The command behind {@code benchmarks/run}. */
@Command(
    name = "benchmarks/run",
    sortOptions = false,
    description =
        "Runs jobs on Tidemark and its peers, checks that the results are equal, and prints a table"
            + " of medians. Exits with 1 if a run fails or results differ.",
    footer = {"", "Example: benchmarks/run fixed 'key-.*' --engines tidemark,jet --runs 1"})
public final class Main implements Callable<Integer> {
  private static final int RUNS_TO_PUBLISH = 3;

  @Parameters(
      paramLabel = "ROW",
      description =
          "Regular expressions for whole row names; by default all rows but the slow ones.")
  List<Pattern> rows = new ArrayList<>();

  @Option(names = "--engines", split = ",", paramLabel = "NAME", description = "Run these alone.")
  Set<String> engines = new TreeSet<>();

  @Option(names = "--size", paramLabel = "FACTOR", description = "Scale every input (default: 1).")
  double size = 1;

  @Option(names = "--runs", paramLabel = "N", description = "Runs of each job (default: 3).")
  int runs = RUNS_TO_PUBLISH;

  @Option(names = "--jvm", paramLabel = "FLAG", description = "Add a JVM flag to every engine.")
  List<String> jvmFlags = new ArrayList<>();

  @Option(names = "--list", description = "List the rows, and run nothing.")
  boolean list;

  @Option(names = "--command", description = "Print each job's command, and run nothing.")
  boolean command;

  @Option(names = "--write", description = "Put the rows in docs/performance.md as they end.")
  boolean write;

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      description = "Show this help.")
  boolean help;

  private Main() {}

  public static void main(String[] arguments) {
    Runtime.getRuntime()
        .addShutdownHook(
            new Thread(
                () ->
                    ProcessHandle.current().descendants().forEach(ProcessHandle::destroyForcibly)));
    System.exit(new CommandLine(new Main()).execute(arguments));
  }

  @Override
  public Integer call() throws IOException, InterruptedException {
    List<Suite> catalogue = Catalogue.suites(new Scale(size), id -> rows.isEmpty() || isNamed(id));
    check(catalogue);
    Commands commands = new Commands(jvmFlags);
    Session session =
        new Session(
            commands,
            new Launcher(commands),
            engine -> engines.isEmpty() || engines.contains(engine.id()),
            runs);
    List<Suite> suites = catalogue.stream().map(this::select).toList();
    if (list) {
      suites.forEach(Main::list);
    } else if (command) {
      for (Suite suite : suites) {
        session.printCommands(suite);
      }
    } else {
      return measure(session, suites, rowsOf(catalogue).stream().map(Row::id).toList()) ? 0 : 1;
    }
    return 0;
  }

  private boolean measure(Session session, List<Suite> suites, List<String> order)
      throws IOException, InterruptedException {
    String machine = "Measured on " + Machine.describe() + ".";
    System.out.println(machine + "\n\n" + Line.HEADER);
    boolean sound = true;
    for (Suite suite : suites) {
      Measurements measured = session.measure(suite);
      for (Row row : suite.rows()) {
        Line line = new Line(row, measured);
        System.out.println(line.markdown());
        sound &= !line.verdict().isFault();
        if (write) {
          String page = Files.readString(Places.PAGE);
          Files.writeString(
              Places.PAGE, Page.fill(page, machine, order, Map.of(row.id(), line.markdown())));
        }
      }
    }
    return sound;
  }

  private Suite select(Suite suite) {
    return suite.only(row -> rows.isEmpty() ? list || !suite.slow() : isNamed(row.id()));
  }

  private boolean isNamed(String id) {
    return rows.stream().anyMatch(pattern -> pattern.matcher(id).matches());
  }

  private static void list(Suite suite) {
    for (Row row : suite.rows()) {
      System.out.printf("%-28s %s%s%n", row.id(), row.work(), suite.slow() ? " (slow)" : "");
    }
  }

  private void check(List<Suite> catalogue) {
    List<Row> all = rowsOf(catalogue);
    for (Pattern pattern : rows) {
      require(
          all.stream().anyMatch(row -> pattern.matcher(row.id()).matches()),
          "No row matches " + pattern + "; --list shows them");
    }
    Set<String> known = new TreeSet<>();
    all.stream().flatMap(Row::trials).forEach(trial -> known.add(trial.engine().id()));
    require(known.containsAll(engines), "--engines takes some of " + known);
    require(size > 0 && runs > 0, "--size and --runs must be above 0");
    require(
        !write || (size == 1 && runs >= RUNS_TO_PUBLISH && engines.isEmpty() && jvmFlags.isEmpty()),
        "--write needs the method that the page describes: 3 runs or more, and no --size,"
            + " --engines or --jvm");
  }

  private void require(boolean condition, String message) {
    if (!condition) {
      throw new ParameterException(new CommandLine(new Main()), message);
    }
  }

  private static List<Row> rowsOf(List<Suite> suites) {
    return suites.stream().flatMap(suite -> suite.rows().stream()).toList();
  }
}
