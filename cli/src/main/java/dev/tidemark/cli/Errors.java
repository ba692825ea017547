package dev.tidemark.cli;

import java.nio.file.NoSuchFileException;
import picocli.CommandLine;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;

/** Turns a failure into one line on standard error and an exit status. */
final class Errors {
  private Errors() {}

  static int badUsage(ParameterException mistake, String[] arguments) {
    System.err.println("tidemark: " + mistake.getMessage());
    return ExitCode.USAGE;
  }

  static int failure(Exception failure, CommandLine command, ParseResult arguments) {
    String prefix = failure instanceof NoSuchFileException ? "no such file: " : "";
    System.err.println("tidemark: " + prefix + failure.getMessage());
    return ExitCode.USAGE;
  }
}
