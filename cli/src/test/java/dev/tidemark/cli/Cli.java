package dev.tidemark.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** What a command did when it was run in this JVM. */
record Cli(int status, String out, String err) {
  /** Runs a command. A string is split at spaces, and anything else is one word. */
  static Cli run(Object... words) {
    return runWithInput("", words);
  }

  static Cli runWithInput(String input, Object... words) {
    String[] arguments =
        Stream.of(words)
            .flatMap(
                w ->
                    w instanceof String text ? Stream.of(text.split(" ")) : Stream.of(w.toString()))
            .filter(word -> !word.isEmpty())
            .toArray(String[]::new);
    InputStream stdin = System.in;
    PrintStream stdout = System.out;
    PrintStream stderr = System.err;
    ClassLoader loader = Thread.currentThread().getContextClassLoader();
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    try {
      System.setIn(new ByteArrayInputStream(input.getBytes(UTF_8)));
      System.setOut(new PrintStream(out, true, UTF_8));
      System.setErr(new PrintStream(err, true, UTF_8));
      return new Cli(Main.execute(arguments), out.toString(UTF_8), err.toString(UTF_8));
    } finally {
      System.setIn(stdin);
      System.setOut(stdout);
      System.setErr(stderr);
      Thread.currentThread().setContextClassLoader(loader);
    }
  }

  /** Runs a job file's text, saved as job.yaml, in which DIR stands for its directory. */
  static Cli job(Path directory, String yaml, String flags) {
    Cli result =
        run("run", write(directory, "job.yaml", yaml.replace("DIR", directory.toString())), flags);
    return new Cli(result.status, result.out, result.err.replace(directory + "/", ""));
  }

  /** Runs some steps as a chain that prints its rows. Its first step is on line 4. */
  static Cli chain(Path directory, String steps) {
    return job(
        directory,
        "pipeline:\n  type: chain\n  transforms:\n" + (steps + "- type: WriteToStdout\n").indent(4),
        "");
  }

  static Path write(Path directory, String name, String text) {
    try {
      return Files.writeString(directory.resolve(name), text);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The lines of standard output of a command that succeeded. */
  List<String> lines() {
    assertThat(status).as(err).isZero();
    return out.lines().toList();
  }

  /** The one line of a command that was refused before it ran. */
  String mistake() {
    return complaint(2);
  }

  /** The one line of a job that failed. */
  String failure() {
    return complaint(1);
  }

  private String complaint(int expected) {
    assertThat(status).as(out + err).isEqualTo(expected);
    assertThat(err).hasLineCount(1).startsWith("tidemark: ");
    return err.strip().substring("tidemark: ".length());
  }
}
