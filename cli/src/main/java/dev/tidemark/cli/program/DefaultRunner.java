package dev.tidemark.cli.program;

import dev.tidemark.cli.classpath.SourceCompiler.Source;
import java.beans.IntrospectionException;
import java.beans.Introspector;
import java.beans.PropertyDescriptor;
import java.lang.reflect.Method;
import java.util.List;
import java.util.stream.Stream;
import org.apache.beam.sdk.PipelineRunner;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.beam.sdk.options.PipelineOptionsFactory;

/**
 * Gives a pipeline that names no runner the one from the command line, with the pipeline options
 * found there, even if its program never parses its arguments.
 *
 * <p>Beam has no setting for its default runner: it loads whatever class has DirectRunner's name.
 * So a program is compiled together with a class of that name, which hands over to this one.
 */
public final class DefaultRunner {
  static final Source STAND_IN =
      new Source(
          "DirectRunner.java",
          """
          package org.apache.beam.runners.direct;

          import org.apache.beam.sdk.PipelineResult;
          import org.apache.beam.sdk.PipelineRunner;
          import org.apache.beam.sdk.options.PipelineOptions;

          public abstract class DirectRunner extends PipelineRunner<PipelineResult> {
            public static PipelineRunner<?> fromOptions(PipelineOptions options) {
              return dev.tidemark.cli.program.DefaultRunner.fromOptions(options);
            }
          }
          """);

  private static volatile List<String> arguments = List.of();

  private DefaultRunner() {}

  static void useOptions(List<String> options) {
    arguments =
        options.stream().anyMatch(option -> option.startsWith("--runner="))
            ? options
            : Stream.concat(options.stream(), Stream.of("--runner=TidemarkRunner")).toList();
  }

  /** Copies the command line's options into {@code options}, and returns the runner they name. */
  public static PipelineRunner<?> fromOptions(PipelineOptions options) {
    try {
      for (Class<? extends PipelineOptions> type : PipelineOptionsFactory.getRegisteredOptions()) {
        copy(type, options);
      }
    } catch (ReflectiveOperationException | IntrospectionException e) {
      throw new IllegalStateException("cannot apply the options " + arguments, e);
    }
    return PipelineRunner.fromOptions(options);
  }

  private static void copy(Class<? extends PipelineOptions> type, PipelineOptions target)
      throws ReflectiveOperationException, IntrospectionException {
    for (Method setter : type.getMethods()) {
      if (!setter.getName().startsWith("set")) {
        continue;
      }
      String name = Introspector.decapitalize(setter.getName().substring("set".length()));
      String[] given =
          arguments.stream()
              .filter(option -> option.equals("--" + name) || option.startsWith("--" + name + "="))
              .toArray(String[]::new);
      if (given.length > 0) {
        PipelineOptions parsed = PipelineOptionsFactory.fromArgs(given).as(type);
        Object value = new PropertyDescriptor(name, type).getReadMethod().invoke(parsed);
        setter.invoke(target.as(type), value);
      }
    }
  }
}
