package dev.tidemark.cli;

import dev.tidemark.cli.job.Mistake;
import dev.tidemark.io.sink.OutputClosedException;
import java.io.UncheckedIOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.beam.sdk.PipelineResult;
import picocli.CommandLine;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.UnmatchedArgumentException;

/** Turns a failure into one line on standard error, and an exit status. */
final class Errors {
  private static final int INTERRUPTED = 130;
  private static final int MOST_CAUSES = 30;

  /** Our exceptions tell the whole story. Flink wraps them, and puts their class first. */
  private static final Pattern OURS =
      Pattern.compile(
          "^dev\\.tidemark\\.((cli|io|connectors)\\.[\\w.$]+|runner\\.flow\\.CheckpointException): ");

  private static final Pattern SOURCE_FLAG =
      Pattern.compile(
          "--(input-format|watermark|encoding|delimiter|decimal-mark|schema|no-header|time-format|time|zone|rejects)\\b");

  private Errors() {}

  static int statusOf(PipelineResult.State state) {
    return switch (state) {
      case DONE, DRAINED, STOPPED -> ExitCode.OK;
      case CANCELLED -> INTERRUPTED;
      default -> ExitCode.SOFTWARE;
    };
  }

  static int badUsage(ParameterException mistake, String[] arguments) {
    CommandLine command = mistake.getCommandLine();
    String message =
        mistake.getMessage() + "; see '" + command.getCommandSpec().qualifiedName() + " --help'";
    if (mistake instanceof UnmatchedArgumentException unmatched && command.getParent() == null) {
      List<String> commands = List.copyOf(command.getHelp().subcommands().keySet());
      message = Mistake.unknown("command", unmatched.getUnmatched().get(0), commands);
    }
    print(message);
    return ExitCode.USAGE;
  }

  static int failure(Exception failure, CommandLine command, ParseResult arguments) {
    if (isClosedOutput(failure)) {
      return ExitCode.OK;
    }
    // A signal came before the job had started, so the JVM refused its shutdown hook.
    if (failure instanceof IllegalStateException
        && "Shutdown in progress".equals(failure.getMessage())) {
      return INTERRUPTED;
    }
    if (System.getenv("TIDEMARK_DEBUG") != null) {
      failure.printStackTrace(System.err);
    }
    String message = describe(failure);
    print(command.getCommand() instanceof RunCommand ? withKeysForFlags(message) : message);
    boolean usage =
        failure instanceof Mistake
            || failure instanceof IllegalArgumentException
            || failure instanceof NoSuchFileException;
    return usage ? ExitCode.USAGE : ExitCode.SOFTWARE;
  }

  /** Whether the reader of standard output has gone, as {@code head} does when it has enough. */
  static boolean isClosedOutput(Throwable failure) {
    return causes(failure).stream()
        .anyMatch(
            cause ->
                cause instanceof OutputClosedException
                    || (cause instanceof UncheckedIOException
                        && String.valueOf(cause.getCause()).endsWith(": Broken pipe")));
  }

  private static String describe(Throwable failure) {
    List<Throwable> causes = causes(failure);
    for (Throwable cause : causes) {
      if (OURS.matcher(cause.toString()).find()) {
        return OURS.matcher(cause.toString()).replaceFirst("");
      }
    }
    Throwable root = causes.get(causes.size() - 1);
    if (root instanceof NoSuchFileException) {
      return "no such file or directory: " + root.getMessage();
    }
    if (root instanceof AccessDeniedException) {
      return "permission denied: " + root.getMessage();
    }
    if (root instanceof CharacterCodingException) {
      return "the file is not UTF-8 text";
    }
    String outer = Objects.requireNonNullElse(failure.getMessage(), failure.toString());
    return outer.contains(String.valueOf(root.getMessage())) ? outer : outer + ": " + root;
  }

  /** The advice of a source names flags, which in a job file are keys. */
  private static String withKeysForFlags(String message) {
    return SOURCE_FLAG
        .matcher(message)
        .replaceAll(
            flag ->
                switch (flag.group(1)) {
                  case "input-format" -> "'format'";
                  case "watermark" -> "'watermark_delay'";
                  default -> "'" + flag.group(1).replace('-', '_') + "'";
                });
  }

  private static List<Throwable> causes(Throwable failure) {
    return Stream.iterate(failure, Objects::nonNull, Throwable::getCause)
        .limit(MOST_CAUSES)
        .toList();
  }

  private static void print(String message) {
    System.err.println("tidemark: " + message);
  }
}
