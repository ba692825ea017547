package dev.tidemark.cli.steps;

import dev.tidemark.cli.classpath.ClassPath;
import dev.tidemark.cli.classpath.SourceCompiler;
import dev.tidemark.cli.classpath.SourceCompiler.Source;
import dev.tidemark.cli.job.Setting;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.util.common.ReflectHelpers;

/** Loads the user's own code that a step names. */
final class UserClasses {
  private UserClasses() {}

  /** The DoFn that a config's {@code class} names, from its {@code jar} or {@code source}. */
  static Class<?> doFn(Setting config, Plan plan) {
    config.find("jar").ifPresent(UserClasses::loadJars);
    List<String> compiled =
        config.find("source").map(source -> compile(source, plan)).orElse(List.of());
    return doFnClass(config.get("class"), compiled);
  }

  static void loadJars(Setting jars) {
    for (Setting jar : jars.items()) {
      Path path = jar.parse(Path::of);
      if (!Files.exists(path)) {
        throw jar.mistake("no such file: " + jar.text());
      }
      try {
        ClassPath.add(path);
      } catch (UncheckedIOException e) {
        throw jar.mistake("cannot open " + jar.text() + " as a jar");
      }
    }
  }

  /** Several steps may name one file, whose classes must then be loaded once. */
  private static List<String> compile(Setting file, Plan plan) {
    Path path = file.parse(Path::of);
    return plan.compiled()
        .computeIfAbsent(
            path.toAbsolutePath().normalize(),
            unused -> {
              try {
                Source source = new Source(file.text(), Files.readString(path));
                return file.blame(() -> SourceCompiler.load(List.of(source)));
              } catch (IOException e) {
                throw file.mistake("cannot read " + path + " as Java source in UTF-8");
              }
            });
  }

  /** A class of the source file may go by its simple name. */
  private static Class<?> doFnClass(Setting name, List<String> compiled) {
    String binaryName =
        compiled.stream()
            .filter(known -> ("." + known.replace('$', '.')).endsWith("." + name.text()))
            .findFirst()
            .orElse(name.text());
    try {
      Class<?> type = Class.forName(binaryName, true, ReflectHelpers.findClassLoader());
      if (!DoFn.class.isAssignableFrom(type)) {
        throw name.mistake(binaryName + " is not a DoFn");
      }
      return type;
    } catch (ClassNotFoundException | LinkageError e) {
      throw compiled.isEmpty()
          ? name.mistake("cannot load " + binaryName + " from the step's 'jar' or 'source': " + e)
          : name.unknown("class", name.text(), compiled);
    }
  }
}
