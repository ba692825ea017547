package dev.tidemark.runner.console;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import org.jspecify.annotations.Nullable;

/** Where the console prints: standard output or a file, in UTF-8, a whole batch at a time. */
final class Output {
  private final OutputStream stream;
  private final @Nullable String file;

  private Output(OutputStream stream, @Nullable String file) {
    this.stream = stream;
    this.file = file;
  }

  /** Opens the file, or standard output if there is none. */
  static Output open(@Nullable String file) {
    try {
      return new Output(file == null ? System.out : new FileOutputStream(file), file);
    } catch (IOException e) {
      throw new IllegalArgumentException("Cannot write the explanation to " + e.getMessage(), e);
    }
  }

  void write(String text) {
    try {
      stream.write(text.getBytes(UTF_8));
      if (stream instanceof PrintStream console && console.checkError()) {
        throw new IOException("Broken pipe");
      }
    } catch (IOException e) {
      throw failure(e);
    }
  }

  void close() {
    try {
      if (file != null) {
        stream.close();
      }
    } catch (IOException e) {
      throw failure(e);
    }
  }

  private UncheckedIOException failure(IOException e) {
    String target = file == null ? "standard output" : file;
    return new UncheckedIOException(
        "Cannot write the explanation to " + target + ": " + e.getMessage(), e);
  }
}
