package dev.tidemark.it.support;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.regex.Pattern;

/** Where things are. Maven runs the tests in the module's directory. */
public final class Project {
  private Project() {}

  public static Path root() {
    return module().getParent();
  }

  public static Path target() {
    return module().resolve("target");
  }

  /** A program of the JDK that runs the tests. */
  public static String jdk(String program) {
    return Path.of(System.getProperty("java.home"), "bin", program).toString();
  }

  /** A file under integration-tests/servers. */
  static Path serverFile(String name) {
    return module().resolve("servers").resolve(name);
  }

  /** A new directory for a server's data. */
  static Path serverDirectory(String name) throws IOException {
    return Files.createTempDirectory(Files.createDirectories(target().resolve("servers")), name);
  }

  static Optional<Path> onPath(String program) {
    return Pattern.compile(File.pathSeparator)
        .splitAsStream(System.getenv("PATH"))
        .map(directory -> Path.of(directory, program))
        .filter(Files::isExecutable)
        .findFirst();
  }

  private static Path module() {
    return Path.of("").toAbsolutePath();
  }
}
