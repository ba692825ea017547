package dev.tidemark.it.support;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Reads the directories that jobs write. */
public final class Folders {
  private Folders() {}

  /** The sorted lines of the files that a reader of results would take: no hidden ones. */
  public static List<String> lines(Path directory, int headerLines) throws IOException {
    List<String> lines = new ArrayList<>();
    for (Path file : list(directory)) {
      if (Files.isRegularFile(file) && !file.getFileName().toString().matches("[._].*")) {
        Files.readAllLines(file).stream().skip(headerLines).forEach(lines::add);
      }
    }
    lines.sort(null);
    return lines;
  }

  /** The bytes of every file, by its path. Files that vanish meanwhile are left out. */
  public static Map<Path, String> contents(Path directory) throws IOException {
    Map<Path, String> contents = new TreeMap<>();
    for (Path file : list(directory)) {
      try {
        if (Files.isDirectory(file)) {
          contents.putAll(contents(file));
        } else {
          contents.put(file, Files.readString(file, ISO_8859_1));
        }
      } catch (NoSuchFileException vanished) {
        contents.remove(file);
      }
    }
    return contents;
  }

  /** The entries of a directory, in order; none if it is missing. */
  public static List<Path> list(Path directory) throws IOException {
    try (Stream<Path> entries = Files.list(directory)) {
      return entries.sorted().toList();
    } catch (NoSuchFileException missing) {
      return List.of();
    }
  }
}
