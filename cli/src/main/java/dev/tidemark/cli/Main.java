package dev.tidemark.cli;

import static java.util.Objects.requireNonNull;

import dev.tidemark.cli.run.Shutdown;
import java.util.List;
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
    footer = "  tidemark aggregate rides.csv --time pickup --key borough --window fixed:1h")
public final class Main {
  private static final List<Class<?>> COMMANDS =
      List.of(
          AggregateCommand.class,
          RunCommand.class,
          JavaCommand.class,
          StateCommand.class,
          ViewCommand.class,
          ClasspathCommand.class,
          CompletionCommand.class,
          WarmUpCommand.class);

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
    return parser(arguments.length == 0 ? "" : arguments[0]).execute(arguments);
  }

  /** A parser for the command of this name, or else for all. Each takes a while to set up. */
  static CommandLine parser(String name) {
    List<Class<?>> named =
        COMMANDS.stream()
            .filter(type -> requireNonNull(type.getAnnotation(Command.class)).name().equals(name))
            .toList();
    CommandLine parser = new CommandLine(new Main());
    for (Class<?> type : named.isEmpty() ? COMMANDS : named) {
      CommandLine command = new CommandLine(type);
      parser.addSubcommand(command);
      // These three take any of Beam's pipeline options beside their own flags.
      if (type == JavaCommand.class) {
        command.setStopAtPositional(true).setUnmatchedOptionsArePositionalParams(true);
      } else if (type == AggregateCommand.class || type == RunCommand.class) {
        command.setUnmatchedArgumentsAllowed(true);
      }
    }
    return parser
        .setExpandAtFiles(false)
        .setCaseInsensitiveEnumValuesAllowed(true)
        .setParameterExceptionHandler(Errors::badUsage)
        .setExecutionExceptionHandler(Errors::failure);
  }

  static final class Version implements IVersionProvider {
    @Override
    public String[] getVersion() {
      String version = Main.class.getPackage().getImplementationVersion();
      return new String[] {"tidemark " + Objects.requireNonNullElse(version, "(unpackaged)")};
    }
  }
}
