package dev.tidemark.io.sink;

import static java.util.Objects.requireNonNull;

import dev.tidemark.io.InputException;
import java.io.File;
import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Where a sink writes.
 *
 * @param path a file, a directory if it ends in a slash, or null for standard output
 * @param live whether the input may never end, so that a file must be readable as it grows
 * @param checkpoints whether a later run may go on from where this one stops
 */
record Target(@Nullable String path, boolean live, boolean checkpoints) implements Serializable {
  static final String PART_PREFIX = "part-";

  boolean isDirectory() {
    return path != null && (path.endsWith("/") || path.endsWith(File.separator));
  }

  /** Refuses a target that cannot be written, before any work is done. It changes nothing. */
  void check(boolean resuming) {
    if (path == null) {
      return;
    }
    Path wanted = Path.of(path).toAbsolutePath();
    if (!isDirectory() && Files.isDirectory(wanted)) {
      throw new InputException(path + " is a directory: to write part files there, add a slash");
    }
    Path existing = wanted;
    while (!Files.exists(existing)) {
      existing = requireNonNull(existing.getParent());
    }
    if (!Files.isDirectory(existing) && (isDirectory() || !existing.equals(wanted))) {
      throw new InputException("cannot write " + path + ": " + existing + " is not a directory");
    }
    if (!Files.isWritable(existing)) {
      throw new InputException("cannot write " + path + ": permission denied");
    }
    if (isDirectory() && !resuming && existing.equals(wanted) && holdsParts(wanted)) {
      throw new InputException(
          path + " holds the part files of an earlier run: remove them, or name another directory");
    }
  }

  private boolean holdsParts(Path directory) {
    try (Stream<Path> files = Files.list(directory)) {
      return files.anyMatch(file -> String.valueOf(file.getFileName()).startsWith(PART_PREFIX));
    } catch (IOException e) {
      throw failure(e);
    }
  }

  /** Writes the whole output. */
  void replace(OutputFile.Content content) {
    try {
      if (path == null) {
        content.writeTo(new Stdout());
      } else {
        OutputFile.replace(Path.of(path), checkpoints, content);
      }
    } catch (IOException e) {
      throw failure(e);
    }
  }

  Target part(long number, OutputFormat format) {
    return new Target(
        path + String.format(Locale.ROOT, "%s%06d%s", PART_PREFIX, number, format.extension()),
        false,
        checkpoints);
  }

  InputException failure(IOException cause) {
    return new InputException("write " + (path == null ? "standard output" : path), cause);
  }
}
