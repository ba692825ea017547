package dev.tidemark.cli;

import dev.tidemark.cli.classpath.ClassPath;
import dev.tidemark.cli.classpath.SourceCompiler.Source;
import dev.tidemark.cli.job.Mistake;
import dev.tidemark.cli.program.Program;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "java",
    header = "Run a Beam or DStream program from one source file.",
    description = {
      "A pipeline that names no runner runs on Tidemark, and takes the pipeline options of the"
          + " command line, such as --explain=table. Words after the file also go to main."
    },
    customSynopsis = "tidemark java [--jar JAR]... [--OPTION=VALUE]... FILE [ARGUMENT]...",
    footer = {
      "  tidemark java WordCount.java --inputFile=book.txt --explain=table",
      "  tidemark java --dashboardPort=8080 NetworkWordCount.java localhost 9999"
    })
final class JavaCommand implements Callable<Integer> {
  @Option(names = "--jar", paramLabel = "JAR", description = "A library that the program uses.")
  private List<Path> jars = new ArrayList<>();

  @Parameters(paramLabel = "FILE", arity = "1..*", description = "The source, and its arguments.")
  private List<String> words = new ArrayList<>();

  @Override
  public Integer call() throws IOException, ReflectiveOperationException {
    List<String> options = words.stream().takeWhile(word -> word.startsWith("-")).toList();
    if (options.size() == words.size()) {
      throw new Mistake("name the Java source file to run");
    }
    String file = words.get(options.size());
    List<String> arguments = words.subList(options.size() + 1, words.size());
    jars.forEach(ClassPath::add);
    Source source = new Source(file, Files.readString(Path.of(file)));
    try {
      Program.compile(source, options, arguments).run();
      return ExitCode.OK;
    } catch (InvocationTargetException e) {
      if (Errors.isClosedOutput(e)) {
        return ExitCode.OK;
      }
      // The program's own failure, where the trace is what its author needs.
      e.getTargetException().printStackTrace(System.err);
      return ExitCode.SOFTWARE;
    }
  }
}
