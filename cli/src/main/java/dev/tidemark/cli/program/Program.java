package dev.tidemark.cli.program;

import dev.tidemark.cli.classpath.ClassPath;
import dev.tidemark.cli.classpath.OptionalPart;
import dev.tidemark.cli.classpath.SourceCompiler;
import dev.tidemark.cli.classpath.SourceCompiler.Source;
import dev.tidemark.cli.job.Mistake;
import dev.tidemark.cli.run.Flink;
import dev.tidemark.cli.run.JobOptions;
import dev.tidemark.cli.steps.Surroundings.Engine;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.beam.sdk.util.common.ReflectHelpers;

/** A user's program, compiled from one source file. */
public final class Program {
  /** Signs that a program must find Beam and its logger untouched. */
  private static final Pattern SETS_UP_LIBRARIES =
      Pattern.compile("PipelineOptionsFactory|[gs]etPropert");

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
    List<String> flags =
        new ArrayList<>(
            Stream.concat(options.stream(), arguments.stream())
                .filter(word -> word.startsWith("--"))
                .toList());
    JobOptions given = new JobOptions(List.of(JobOptions.fromWords(flags)));
    given.checkAgainstRunner();
    ClassPath.require(OptionalPart.mentionedIn(source.text() + options + arguments));
    if (!SETS_UP_LIBRARIES.matcher(source.text()).find()) {
      given.narrowRegistry();
    }
    // A program that asks for the real DirectRunner must not get another runner unawares.
    List<Source> sources =
        source.text().contains("org.apache.beam.runners.direct")
            ? List.of(source)
            : List.of(source, DefaultRunner.STAND_IN);
    Method main = findMain(source, SourceCompiler.load(sources));

    List<String> forMain = new ArrayList<>(arguments);
    if (given.engine() == Engine.CLUSTER && given.find("filesToStage").isEmpty()) {
      String jars = "--filesToStage=" + String.join(",", Flink.jarsToSend());
      flags.add(jars);
      // A program that is told the runner may parse its options itself.
      if (arguments.stream().anyMatch(word -> word.startsWith("--runner="))) {
        forMain.add(jars);
      }
    }
    DefaultRunner.useOptions(flags);
    return new Program(main, forMain);
  }

  /** Calls {@code main}; what it throws is the cause of an {@code InvocationTargetException}. */
  public void run() throws ReflectiveOperationException {
    main.setAccessible(true);
    main.invoke(null, (Object) arguments.toArray(String[]::new));
  }

  private static Method findMain(Source source, List<String> classes)
      throws ClassNotFoundException {
    for (String name : classes) {
      if (!name.contains("$")) {
        for (Method method :
            Class.forName(name, false, ReflectHelpers.findClassLoader()).getDeclaredMethods()) {
          if (isMain(method)) {
            return method;
          }
        }
      }
    }
    throw new Mistake(source.name() + " has no static void main(String[])");
  }

  private static boolean isMain(Method method) {
    return method.getName().equals("main")
        && Modifier.isStatic(method.getModifiers())
        && Arrays.equals(method.getParameterTypes(), new Class<?>[] {String[].class});
  }
}
