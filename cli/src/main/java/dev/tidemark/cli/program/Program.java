package dev.tidemark.cli.program;

import dev.tidemark.cli.classpath.ClassPath;
import dev.tidemark.cli.classpath.OptionalPart;
import dev.tidemark.cli.classpath.SourceCompiler;
import dev.tidemark.cli.classpath.SourceCompiler.Source;
import dev.tidemark.cli.job.Mistake;
import dev.tidemark.cli.run.JobOptions;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.apache.beam.sdk.util.common.ReflectHelpers;

/** A user's program, compiled from one source file. */
public final class Program {
  private final Method main;
  private final List<String> arguments;

  private Program(Method main, List<String> arguments) {
    this.main = main;
    this.arguments = arguments;
  }

  /**
   * Compiles a program against the optional parts that it or its command line mentions.
   *
   * @param options pipeline options that the program does not get as arguments
   */
  public static Program compile(Source source, List<String> options, List<String> arguments)
      throws ClassNotFoundException {
    List<String> commandLine = Stream.concat(options.stream(), arguments.stream()).toList();
    new JobOptions(
            List.of(
                JobOptions.fromWords(
                    commandLine.stream().filter(word -> word.startsWith("--")).toList())))
        .checkAgainstRunner();
    ClassPath.require(OptionalPart.mentionedIn(source.text() + commandLine));
    DefaultRunner.useOptionsIn(commandLine);
    // A program that asks for the real DirectRunner must not get another runner unawares.
    List<Source> sources =
        source.text().contains("org.apache.beam.runners.direct")
            ? List.of(source)
            : List.of(source, DefaultRunner.STAND_IN);
    for (String name : SourceCompiler.load(sources)) {
      if (!name.contains("$")) {
        for (Method method :
            Class.forName(name, false, ReflectHelpers.findClassLoader()).getDeclaredMethods()) {
          if (isMain(method)) {
            return new Program(method, arguments);
          }
        }
      }
    }
    throw new Mistake(source.name() + " has no static void main(String[])");
  }

  /** Calls {@code main}; what it throws is the cause of an {@code InvocationTargetException}. */
  public void run() throws ReflectiveOperationException {
    main.setAccessible(true);
    main.invoke(null, (Object) arguments.toArray(String[]::new));
  }

  private static boolean isMain(Method method) {
    return method.getName().equals("main")
        && Modifier.isStatic(method.getModifiers())
        && Arrays.equals(method.getParameterTypes(), new Class<?>[] {String[].class});
  }
}
