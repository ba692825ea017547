package dev.tidemark.cli;

import picocli.AutoComplete;
import picocli.CommandLine.Command;

@Command(
    name = "completion",
    header = "Print the script that completes commands and flags in bash and zsh.",
    footer = "  source <(tidemark completion)")
final class CompletionCommand implements Runnable {
  @Override
  public void run() {
    System.out.print(AutoComplete.bash("tidemark", Main.parser("")));
  }
}
