package dev.tidemark.cli.run;

/** Which streams are terminals. Java cannot tell them apart, so the launcher does. */
final class Terminal {
  private Terminal() {}

  static boolean isStdout() {
    return Boolean.getBoolean("tidemark.terminal.stdout");
  }

  static boolean isStderr() {
    return Boolean.getBoolean("tidemark.terminal.stderr");
  }
}
