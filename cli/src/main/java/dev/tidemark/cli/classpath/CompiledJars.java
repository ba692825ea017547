package dev.tidemark.cli.classpath;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tidemark.cli.classpath.SourceCompiler.Source;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;

/** Names the jars in which compiled sources are kept for later runs. */
final class CompiledJars {
  private CompiledJars() {}

  /** A name that changes with the sources and the libraries, if the launcher has a cache. */
  static Optional<Path> placeFor(List<Source> sources, List<Path> classPath) {
    return Optional.ofNullable(System.getProperty("tidemark.cache"))
        .map(Path::of)
        .filter(Files::isWritable)
        .map(cache -> cache.resolve("compiled-" + digest(sources, classPath) + ".jar"));
  }

  private static UUID digest(List<Source> sources, List<Path> classPath) {
    List<String> facts = new ArrayList<>();
    for (Source source : sources) {
      facts.addAll(List.of(source.name(), source.text()));
    }
    for (Path entry : classPath) {
      File jar = entry.toFile();
      facts.addAll(
          List.of(jar.getPath(), Long.toString(jar.length()), Long.toString(jar.lastModified())));
    }
    return UUID.nameUUIDFromBytes(String.join("\0", facts).getBytes(UTF_8));
  }
}
