package dev.tidemark.runner.support;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Looks at the files directly in a directory. */
public final class Directories {
  private Directories() {}

  public static List<String> names(Path directory) {
    return Stream.of(directory.toFile().list()).sorted().toList();
  }

  /** The bytes of each file, in a form that compares by value. */
  public static Map<String, String> contents(Path directory) throws IOException {
    Map<String, String> contents = new TreeMap<>();
    for (String name : names(directory)) {
      contents.put(name, HexFormat.of().formatHex(Files.readAllBytes(directory.resolve(name))));
    }
    return contents;
  }

  public static void copy(Path from, Path to) throws IOException {
    for (String name : names(from)) {
      Files.copy(from.resolve(name), to.resolve(name));
    }
  }
}
