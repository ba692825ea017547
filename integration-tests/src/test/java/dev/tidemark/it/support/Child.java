package dev.tidemark.it.support;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.SECONDS;

import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import org.awaitility.core.ConditionTimeoutException;

/** A process whose output goes to files. It ends when it is closed, or else with this JVM. */
public final class Child implements AutoCloseable {
  private static final Set<Child> OPEN = ConcurrentHashMap.newKeySet();

  static {
    Runtime.getRuntime().addShutdownHook(new Thread(() -> OPEN.forEach(Child::kill)));
  }

  private final String name;
  private final Process process;
  private final Path stdout;
  private final Path stderr;

  private Child(String name, ProcessBuilder builder) throws IOException {
    this.name = name;
    Path logs = Files.createDirectories(Project.target().resolve("process-logs"));
    stdout = Files.createTempFile(logs, name + "-", ".out");
    stderr = Path.of(stdout.toString().replaceFirst("\\.out$", ".err"));
    process = builder.redirectOutput(stdout.toFile()).redirectError(stderr.toFile()).start();
    OPEN.add(this);
  }

  /** Starts a command in a directory. Its output is kept in target/process-logs under the name. */
  public static Child start(String name, Path directory, List<String> command) {
    return start(name, directory, Map.of(), command);
  }

  public static Child start(
      String name, Path directory, Map<String, String> environment, List<String> command) {
    ProcessBuilder builder = new ProcessBuilder(command).directory(directory.toFile());
    builder.environment().put("AWS_EC2_METADATA_DISABLED", "true");
    builder.environment().putAll(environment);
    try {
      return new Child(name, builder);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Runs a command that must succeed, and returns its standard output. */
  public static String run(String name, Path directory, List<String> command) {
    try (Child child = start(name, directory, command)) {
      return child.awaitSuccess().stdout();
    }
  }

  public OutputStream stdin() {
    return process.getOutputStream();
  }

  public String stdout() {
    return read(stdout);
  }

  public String stderr() {
    return read(stderr);
  }

  public boolean isAlive() {
    return process.isAlive();
  }

  /** Waits for a condition, and fails with the process's output if the process ends first. */
  public void await(String what, Callable<Boolean> condition) {
    try {
      Wait.until(
          what,
          () -> {
            boolean wasAlive = isAlive();
            boolean met = condition.call();
            if (!met && !wasAlive) {
              throw failure("exited with " + process.exitValue() + " before " + what);
            }
            return met;
          });
    } catch (ConditionTimeoutException e) {
      throw failure("timed out before " + what);
    }
  }

  /** Waits for the end, and returns the exit status. */
  public int awaitExit() {
    try {
      if (!process.waitFor(Wait.DEADLINE.toSeconds(), SECONDS)) {
        throw failure("did not exit");
      }
      return process.exitValue();
    } catch (InterruptedException e) {
      throw new AssertionError(e);
    }
  }

  public Child awaitSuccess() {
    if (awaitExit() != 0) {
      throw failure("exited with " + process.exitValue());
    }
    return this;
  }

  /** Sends SIGTERM, waits for the end, and returns the exit status. */
  public int terminate() {
    process.toHandle().destroy();
    return awaitExit();
  }

  /** Sends a signal, such as INT, and does not wait. */
  public void signal(String signal) {
    run("kill", Project.root(), List.of("sh", "-c", "kill -" + signal + " " + process.pid()));
  }

  /** Sends SIGKILL to the process and its descendants, and waits for the process to end. */
  public void kill() {
    List<ProcessHandle> descendants = process.descendants().toList();
    process.destroyForcibly();
    descendants.forEach(ProcessHandle::destroyForcibly);
    awaitExit();
    OPEN.remove(this);
  }

  @Override
  public void close() {
    kill();
  }

  private AssertionError failure(String what) {
    return new AssertionError(
        "%s %s%n--- stdout%n%s%n--- stderr%n%s"
            .formatted(name, what, tail(stdout()), tail(stderr())));
  }

  private static String tail(String text) {
    return text.substring(Math.max(0, text.length() - 6000));
  }

  private static String read(Path file) {
    try {
      // Not readString: a running process may be halfway through a character.
      return new String(Files.readAllBytes(file), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
