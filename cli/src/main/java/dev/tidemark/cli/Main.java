package dev.tidemark.cli;

import dev.tidemark.cli.run.Shutdown;
import java.util.Objects;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.ScopeType;

/** The {@code tidemark} command. */
@Command(
    name = "tidemark",
    scope = ScopeType.INHERIT,
    mixinStandardHelpOptions = true,
    versionProvider = Main.Version.class,
    sortOptions = false,
    usageHelpWidth = 100,
    footerHeading = "%nExamples:%n",
    header = "Event-time stream processing in one JVM.",
    footer = "  tidemark aggregate rides.csv --time pickup --key borough --window fixed:1h",
    subcommands = {
      AggregateCommand.class,
      RunCommand.class,
      JavaCommand.class,
      StateCommand.class,
      ViewCommand.class,
      ClasspathCommand.class,
      CompletionCommand.class,
      WarmUpCommand.class
    })
public final class Main {
  private Main() {}

  /** Runs one command. Threads that a user's program left running keep the JVM alive. */
  public static void main(String[] arguments) {
    Shutdown.commandStarted();
    int status = ExitCode.SOFTWARE;
    try {
      status = execute(arguments);
    } finally {
      Shutdown.commandEnded(status);
    }
    if (status != ExitCode.OK) {
      System.exit(status);
    }
  }

  /** Runs one command in this JVM and returns its exit status. */
  public static int execute(String... arguments) {
    CommandLine command =
        new CommandLine(new Main())
            .setExpandAtFiles(false)
            .setCaseInsensitiveEnumValuesAllowed(true)
            .setParameterExceptionHandler(Errors::badUsage)
            .setExecutionExceptionHandler(Errors::failure);
    // These three take any of Beam's pipeline options beside their own flags.
    subcommand(command, "aggregate").setUnmatchedArgumentsAllowed(true);
    subcommand(command, "run").setUnmatchedArgumentsAllowed(true);
    subcommand(command, "java")
        .setStopAtPositional(true)
        .setUnmatchedOptionsArePositionalParams(true);
    return command.execute(arguments);
  }

  private static CommandLine subcommand(CommandLine command, String name) {
    return Objects.requireNonNull(command.getSubcommands().get(name));
  }

  static final class Version implements IVersionProvider {
    @Override
    public String[] getVersion() {
      String version = Main.class.getPackage().getImplementationVersion();
      return new String[] {"tidemark " + Objects.requireNonNullElse(version, "(unpackaged)")};
    }
  }
}
