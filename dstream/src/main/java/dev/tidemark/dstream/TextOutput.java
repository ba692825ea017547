package dev.tidemark.dstream;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.channels.Channels;
import java.util.List;
import org.apache.beam.sdk.io.FileSystems;
import org.apache.beam.sdk.io.fs.ResolveOptions.StandardResolveOptions;
import org.apache.beam.sdk.io.fs.ResourceId;
import org.apache.beam.sdk.util.MimeTypes;

/** A batch as text, in the forms that Spark gives it. */
final class TextOutput {
  private static final String RULE = "-".repeat(43) + "\n";

  private TextOutput() {}

  static void print(List<?> rows, long batch, int limit) throws IOException {
    StringBuilder text = new StringBuilder(RULE + "Time: " + new Time(batch) + "\n" + RULE);
    rows.stream().limit(limit).forEach(row -> text.append(row).append('\n'));
    System.out.print(text.append(rows.size() > limit ? "...\n\n" : "\n"));
    if (System.out.checkError()) {
      throw new IOException("cannot print to standard output: Broken pipe");
    }
  }

  /** Writes {@code part-00000}, which is whole or absent, and then an empty {@code _SUCCESS}. */
  static void save(List<?> rows, String directoryName) throws IOException {
    ResourceId directory = FileSystems.matchNewResource(directoryName, true);
    ResourceId temporary = file(directory, ".part-00000.tmp");
    write(rows, temporary);
    FileSystems.rename(List.of(temporary), List.of(file(directory, "part-00000")));
    write(List.of(), file(directory, "_SUCCESS"));
  }

  private static ResourceId file(ResourceId directory, String name) {
    return directory.resolve(name, StandardResolveOptions.RESOLVE_FILE);
  }

  private static void write(List<?> rows, ResourceId file) throws IOException {
    try (Writer out =
        new BufferedWriter(
            new OutputStreamWriter(
                Channels.newOutputStream(FileSystems.create(file, MimeTypes.TEXT)), UTF_8))) {
      for (Object row : rows) {
        out.append(String.valueOf(row)).append('\n');
      }
    }
  }
}
