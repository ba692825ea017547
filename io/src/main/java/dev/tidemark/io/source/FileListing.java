package dev.tidemark.io.source;

import static java.util.Objects.requireNonNull;

import dev.tidemark.io.InputException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileSystems;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Turns files, directories and globs into files, in name order. */
final class FileListing {
  private FileListing() {}

  /** The files that the patterns name. A pattern that names none is refused. */
  static List<InputFile> require(List<String> patterns) {
    for (String pattern : patterns) {
      if (list(List.of(pattern)).isEmpty()) {
        throw new InputException(
            Files.isDirectory(Path.of(pattern))
                    || isGlob(String.valueOf(Path.of(pattern).getFileName()))
                ? "no files found in " + pattern
                : "cannot read " + pattern + ": no such file");
      }
    }
    return list(patterns);
  }

  /** The files that the patterns name now, each once. */
  static List<InputFile> list(List<String> patterns) {
    Map<Path, InputFile> files = new TreeMap<>();
    for (String pattern : patterns) {
      try {
        for (Path path : expand(pattern)) {
          try {
            BasicFileAttributes file = Files.readAttributes(path, BasicFileAttributes.class);
            if (file.isRegularFile()) {
              files.putIfAbsent(
                  path.toAbsolutePath().normalize(),
                  new InputFile(path.toString(), file.size(), file.lastModifiedTime().toMillis()));
            } else if (file.isOther() && path.equals(Path.of(pattern))) {
              throw new InputException(
                  pattern + " is a pipe or a device: send it to standard input, and read -");
            }
          } catch (NoSuchFileException removedSinceListed) {
            // It is no longer part of the input.
          }
        }
      } catch (IOException e) {
        throw new InputException("list " + pattern, e);
      } catch (UncheckedIOException e) {
        if (e.getCause() instanceof NoSuchFileException) {
          return list(patterns);
        }
        throw new InputException("list " + pattern, requireNonNull(e.getCause()));
      }
    }
    return List.copyOf(files.values());
  }

  private static List<Path> expand(String pattern) throws IOException {
    Path path = Path.of(pattern);
    if (Files.isDirectory(path)) {
      try (Stream<Path> entries = Files.list(path)) {
        return entries.filter(entry -> !isHidden(entry)).toList();
      }
    }
    if (Files.exists(path) || !isGlob(pattern)) {
      return List.of(path);
    }
    Path base = path;
    int depth = 0;
    while (isGlob(base.toString()) && !Files.isDirectory(base)) {
      base = Objects.requireNonNullElse(base.getParent(), Path.of(""));
      depth++;
    }
    if (!Files.isDirectory(base)) {
      return List.of();
    }
    Path root = base;
    PathMatcher glob =
        FileSystems.getDefault()
            .getPathMatcher(
                "glob:" + path.subpath(path.getNameCount() - depth, path.getNameCount()));
    try (Stream<Path> entries =
        Files.walk(
            root,
            pattern.contains("**") ? Integer.MAX_VALUE : depth,
            FileVisitOption.FOLLOW_LINKS)) {
      return entries
          .filter(entry -> glob.matches(root.relativize(entry)) && !isHidden(entry))
          .toList();
    }
  }

  /** Writers mark unfinished files and their own notes, such as _SUCCESS, in these ways. */
  private static boolean isHidden(Path file) {
    String name = String.valueOf(file.getFileName());
    return name.startsWith(".") || name.startsWith("_");
  }

  static boolean isGlob(String pattern) {
    return pattern.chars().anyMatch(c -> "*?[{".indexOf(c) >= 0);
  }
}
