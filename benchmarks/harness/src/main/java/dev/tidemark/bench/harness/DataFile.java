package dev.tidemark.bench.harness;

import java.io.BufferedWriter;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A generated input of about a given size. It is written once, and kept until the next clean. */
record DataFile(Content content, long bytes) implements Fixture {
  Path path() {
    return Places.DATA.resolve(bytes + "-" + content.fileName());
  }

  /** The setting that names this file to a job. */
  String setting() {
    return "file=" + path();
  }

  String size() {
    return bytes < 1e9 ? Numbers.plain(bytes / 1e6) + " MB" : Numbers.plain(bytes / 1e9) + " GB";
  }

  @Override
  public Closeable open() throws IOException {
    if (!Files.exists(path())) {
      System.err.println("Writing " + path());
      Path partial =
          Files.createDirectories(Places.DATA).resolve(path().getFileName() + ".partial");
      try (BufferedWriter out = Files.newBufferedWriter(partial)) {
        out.write(content.header());
        for (long index = 0, written = 0; written < bytes; index++) {
          String line = content.line(index) + "\n";
          out.write(line);
          written += line.length();
        }
      }
      Files.move(partial, path());
    }
    return () -> {};
  }
}
