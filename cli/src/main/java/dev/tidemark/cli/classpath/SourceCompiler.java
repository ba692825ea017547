package dev.tidemark.cli.classpath;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.sun.source.util.JavacTask;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.jar.JarOutputStream;
import java.util.stream.Collectors;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.ToolProvider;

/** Compiles Java source into a jar on the class path, which a cluster can be sent too. */
public final class SourceCompiler {
  /** Source text, under the name that messages give it. */
  public record Source(String name, String text) {}

  /** One complaint of the compiler. */
  public record Problem(String source, long line, String message) {}

  /** The source has errors. */
  public static final class CompileException extends IllegalArgumentException {
    private final transient List<Problem> problems;

    CompileException(List<Problem> problems) {
      super(
          problems.stream()
              .map(p -> p.source() + ":" + p.line() + ": " + p.message())
              .collect(Collectors.joining("\n")));
      this.problems = problems;
    }

    public List<Problem> problems() {
      return problems;
    }
  }

  private static final List<Path> jars = new CopyOnWriteArrayList<>();

  private SourceCompiler() {}

  /** Deletes the temporary jars, for a JVM that is about to halt and so will not. */
  public static void deleteJars() {
    jars.forEach(jar -> jar.toFile().delete());
  }

  /**
   * Compiles the sources, unless an earlier run has, makes their classes loadable, and returns the
   * classes' names.
   */
  public static List<String> load(List<Source> sources) {
    Path kept = CompiledJars.placeFor(sources, ClassPath.current()).orElse(null);
    if (kept == null) {
      return load(sources, task -> {});
    }
    try {
      if (!Files.exists(kept)) {
        Path whole = write(compile(sources, task -> {}), requireNonNull(kept.getParent()));
        Files.move(whole, kept, StandardCopyOption.ATOMIC_MOVE);
      }
      return add(kept);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** As {@link #load(List)}, but it always compiles, for {@code observer} to listen to. */
  public static List<String> load(List<Source> sources, Consumer<JavacTask> observer) {
    try {
      return add(write(compile(sources, observer), Path.of(System.getProperty("java.io.tmpdir"))));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Writes a temporary jar, which only this user can read. */
  private static Path write(Map<String, ByteArrayOutputStream> classes, Path directory)
      throws IOException {
    Path jar = Files.createTempFile(directory, "tidemark-", ".jar");
    jar.toFile().deleteOnExit();
    jars.add(jar);
    try (JarOutputStream out = new JarOutputStream(Files.newOutputStream(jar))) {
      for (Map.Entry<String, ByteArrayOutputStream> compiled : classes.entrySet()) {
        out.putNextEntry(new JarEntry(compiled.getKey().replace('.', '/') + ".class"));
        compiled.getValue().writeTo(out);
      }
    }
    return jar;
  }

  private static List<String> add(Path jar) throws IOException {
    ClassPath.add(jar);
    try (JarFile classes = new JarFile(jar.toFile())) {
      return classes.stream()
          .map(entry -> entry.getName().replaceFirst("\\.class$", "").replace('/', '.'))
          .toList();
    }
  }

  private static Map<String, ByteArrayOutputStream> compile(
      List<Source> sources, Consumer<JavacTask> observer) {
    JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
    if (compiler == null) {
      throw new IllegalStateException(
          "compiling Java needs a JDK, and this Java is only a runtime");
    }
    DiagnosticCollector<JavaFileObject> diagnostics = new DiagnosticCollector<>();
    List<String> flags =
        List.of("-proc:none", "-g", "-parameters", "-cp", ClassPath.join(ClassPath.current()));
    List<SourceFile> units = sources.stream().map(SourceFile::new).toList();
    try (InMemory files = new InMemory(compiler.getStandardFileManager(null, null, UTF_8))) {
      JavacTask task = (JavacTask) compiler.getTask(null, files, diagnostics, flags, null, units);
      observer.accept(task);
      if (task.call()) {
        return files.classes;
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    throw new CompileException(
        diagnostics.getDiagnostics().stream()
            .filter(found -> found.getKind() == Diagnostic.Kind.ERROR)
            .map(SourceCompiler::problem)
            .toList());
  }

  private static Problem problem(Diagnostic<? extends JavaFileObject> found) {
    String source = found.getSource() == null ? "javac" : found.getSource().getName();
    String message = found.getMessage(Locale.ROOT).replaceAll("\\s*\n\\s*", "; ");
    return new Problem(source, found.getLineNumber(), message.replaceAll(" +", " "));
  }

  private static final class SourceFile extends SimpleJavaFileObject {
    private final Source source;

    SourceFile(Source source) {
      super(URI.create("memory:/source"), Kind.SOURCE);
      this.source = source;
    }

    @Override
    public String getName() {
      return source.name();
    }

    @Override
    public CharSequence getCharContent(boolean ignoreEncodingErrors) {
      return source.text();
    }

    /** As with the {@code java} launcher, a public class need not be named after its file. */
    @Override
    public boolean isNameCompatible(String simpleName, Kind kind) {
      return !simpleName.endsWith("-info");
    }
  }

  private static final class InMemory extends ForwardingJavaFileManager<JavaFileManager> {
    final Map<String, ByteArrayOutputStream> classes = new LinkedHashMap<>();

    InMemory(JavaFileManager files) {
      super(files);
    }

    @Override
    public JavaFileObject getJavaFileForOutput(
        Location location, String name, JavaFileObject.Kind kind, FileObject sibling) {
      return new SimpleJavaFileObject(URI.create("memory:/class"), kind) {
        @Override
        public OutputStream openOutputStream() {
          return classes.computeIfAbsent(name, unused -> new ByteArrayOutputStream());
        }
      };
    }
  }
}
