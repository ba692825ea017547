package dev.tidemark.bench.harness;

import static java.util.stream.Collectors.joining;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Turns a trial into a command.
 *
 * @param jvmFlags flags that every engine gets, beside those of its trial
 */
record Commands(List<String> jvmFlags) {
  private static final String JAVA_HOME = System.getProperty("java.home");

  ProcessBuilder process(Trial trial) throws IOException {
    ProcessBuilder builder = new ProcessBuilder(words(trial));
    builder.environment().putAll(Map.of("JAVA_HOME", JAVA_HOME, "SPARK_LOCAL_IP", "127.0.0.1"));
    return builder;
  }

  /** The command as a shell takes it. */
  String line(Trial trial) throws IOException {
    return words(trial).stream().map(Commands::quote).collect(joining(" "));
  }

  private List<String> words(Trial trial) throws IOException {
    Engine engine = trial.engine();
    List<String> flags = Stream.concat(trial.jvm().flags().stream(), jvmFlags.stream()).toList();
    List<String> words = new ArrayList<>();
    if (engine.modules().isEmpty()) {
      words.add("env");
      words.add("TIDEMARK_JAVA_OPTS=" + String.join(" ", flags));
      words.add(Places.ROOT.resolve("tidemark").toString());
    } else {
      words.add(Path.of(JAVA_HOME, "bin", "java").toString());
      words.addAll(flags);
      words.addAll(engine.flags());
      words.add("@" + classPathFile(engine.modules()));
      words.add(engine.main());
    }
    words.addAll(engine.options());
    words.addAll(trial.arguments());
    return words;
  }

  /** An argument file, which keeps a printed command short enough to read. */
  private static Path classPathFile(List<String> modules) throws IOException {
    Set<String> entries = new LinkedHashSet<>();
    for (String module : modules) {
      Path target = Places.BENCHMARKS.resolve(module).resolve("target");
      if (Files.isDirectory(target.resolve("classes"))) {
        entries.add(target.resolve("classes").toString());
      }
      String dependencies = Files.readString(target.resolve("classpath.txt")).strip();
      entries.addAll(List.of(dependencies.split(File.pathSeparator, -1)));
    }
    Path file = Places.BENCHMARKS.resolve("target").resolve(String.join("+", modules) + ".args");
    return Files.writeString(file, "-cp \"" + String.join(File.pathSeparator, entries) + "\"\n");
  }

  private static String quote(String word) {
    return word.matches("[\\w@%+=:,./-]+") ? word : "'" + word.replace("'", "'\\''") + "'";
  }
}
