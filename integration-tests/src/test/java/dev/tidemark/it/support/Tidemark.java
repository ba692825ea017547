package dev.tidemark.it.support;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Runs the launcher, or a Beam program of the tests, as a process. */
public final class Tidemark {
  /** The tests' jobs are short, so the optimising compiler costs more than it saves. */
  private static final String JVM_FLAGS = "-XX:TieredStopAtLevel=1";

  private Tidemark() {}

  /** Starts {@code ./tidemark} with the directory as its working directory. */
  public static Child start(Path directory, String... arguments) {
    return start(directory, Map.of(), List.of(arguments));
  }

  public static Child start(Path directory, List<String> arguments) {
    return start(directory, Map.of(), arguments);
  }

  public static Child start(
      Path directory, Map<String, String> environment, List<String> arguments) {
    Map<String, String> all = new HashMap<>(environment);
    all.putIfAbsent("TIDEMARK_JAVA_OPTS", JVM_FLAGS);
    return Child.start("tidemark", directory, all, command(arguments));
  }

  public static List<String> command(List<String> arguments) {
    return Stream.concat(
            Stream.of(Project.root().resolve("tidemark").toString()), arguments.stream())
        .toList();
  }

  /** Starts the main method of a class on the tests' class path. */
  public static Child startMain(Path directory, Class<?> main, String... arguments) {
    Stream<String> java =
        Stream.of(
            Project.jdk("java"),
            JVM_FLAGS,
            "-XX:+UseSerialGC",
            "-cp",
            System.getProperty("java.class.path"),
            main.getName());
    return Child.start(
        main.getSimpleName(), directory, Stream.concat(java, Stream.of(arguments)).toList());
  }
}
