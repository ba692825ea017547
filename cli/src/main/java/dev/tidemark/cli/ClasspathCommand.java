package dev.tidemark.cli;

import dev.tidemark.cli.classpath.ClassPath;
import dev.tidemark.cli.classpath.OptionalPart;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "classpath",
    header = "Print the class path of the runner, the file IO and the DStream API.",
    footer = {
      "  javac -cp \"$(tidemark classpath)\" MyPipeline.java",
      "  java -cp \"$(tidemark classpath --with kafka):.\" MyPipeline --runner=TidemarkRunner"
    })
final class ClasspathCommand implements Runnable {
  private static final List<String> COMMAND_LINE_JARS =
      List.of("tidemark-cli", "picocli", "progressbar", "jline");

  @Option(
      names = "--with",
      split = ",",
      paramLabel = "PART",
      description = "Optional parts to add: kafka, kinesis, jdbc, sql, flink, dashboard.")
  private List<OptionalPart> parts = new ArrayList<>();

  @Override
  public void run() {
    List<Path> jars = new ArrayList<>(ClassPath.current());
    jars.removeIf(
        jar -> COMMAND_LINE_JARS.stream().anyMatch(jar.getFileName().toString()::startsWith));
    jars.addAll(ClassPath.jarsOf(parts));
    jars.addAll(ClassPath.defaultRunner());
    System.out.println(ClassPath.join(jars));
  }
}
