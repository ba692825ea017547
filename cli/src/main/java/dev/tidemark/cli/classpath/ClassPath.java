package dev.tidemark.cli.classpath;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.instrument.Instrumentation;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.jar.JarFile;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The class path of this process. Jars are added to the system class loader itself, so that Beam,
 * the optional parts and the user's code all see each other, as if they had been there from the
 * start. Optional parts must be added before Beam's options are first used.
 *
 * <p>A JVM that the launcher did not start, such as a test's, has a fixed class path that is taken
 * to hold every part.
 */
public final class ClassPath {
  static final String DEFAULT_RUNNER = "tidemark-default-runner";

  private static final Set<Path> added = new LinkedHashSet<>();
  private static @Nullable Instrumentation jvm;

  private ClassPath() {}

  /** Called by the JVM before {@code main}, as the jar's manifest asks. */
  public static void agentmain(String arguments, Instrumentation instrumentation) {
    jvm = instrumentation;
    // Beam's expression compiler and its staging of jars read this property.
    publish();
  }

  /** Makes the classes of optional parts loadable. */
  public static void require(Collection<OptionalPart> parts) {
    if (jvm != null) {
      jarsOf(parts).forEach(ClassPath::add);
    }
  }

  /** Makes the classes of a jar loadable. */
  public static synchronized void add(Path jar) {
    if (jvm == null) {
      Thread thread = Thread.currentThread();
      thread.setContextClassLoader(childLoader(jar, thread.getContextClassLoader()));
    } else if (added.add(jar.toAbsolutePath())) {
      try (JarFile file = new JarFile(jar.toAbsolutePath().toFile())) {
        jvm.appendToSystemClassLoaderSearch(file);
      } catch (IOException e) {
        throw new UncheckedIOException("cannot open " + jar + " as a jar: " + e.getMessage(), e);
      }
      publish();
    }
  }

  /** Whether it holds no optional part and nothing of the user's. */
  public static synchronized boolean isBare() {
    return jvm != null && added.isEmpty();
  }

  /** Everything that is loadable now. */
  public static List<Path> current() {
    return Arrays.stream(System.getProperty("java.class.path").split(File.pathSeparator, -1))
        .map(Path::of)
        .toList();
  }

  /** The jars of some optional parts. */
  public static List<Path> jarsOf(Collection<OptionalPart> parts) {
    return parts.isEmpty()
        ? List.of()
        : optionalJars(jar -> parts.stream().anyMatch(part -> part.needs(jar)));
  }

  /** The jar that makes Tidemark the runner of pipelines that name none, for users' own JVMs. */
  public static List<Path> defaultRunner() {
    return optionalJars(jar -> jar.contains(DEFAULT_RUNNER));
  }

  private static List<Path> optionalJars(Predicate<String> named) {
    try (Stream<Path> jars = Files.list(ownJar().resolveSibling("optional"))) {
      return jars.filter(jar -> named.test(jar.getFileName().toString())).sorted().toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Joins entries into the text that {@code java -cp} takes. */
  public static String join(Collection<Path> entries) {
    return entries.stream().map(Path::toString).collect(Collectors.joining(File.pathSeparator));
  }

  private static void publish() {
    Path own = ownJar();
    List<Path> entries = new ArrayList<>(List.of(own));
    try (JarFile jar = new JarFile(own.toFile(), false)) {
      for (String name :
          jar.getManifest().getMainAttributes().getValue("Class-Path").split(" ", -1)) {
        entries.add(own.resolveSibling(name));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    entries.addAll(added);
    System.setProperty("java.class.path", join(entries));
  }

  private static Path ownJar() {
    return current().get(0).toAbsolutePath();
  }

  private static ClassLoader childLoader(Path jar, ClassLoader parent) {
    try {
      return new URLClassLoader(new URL[] {jar.toUri().toURL()}, parent);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
