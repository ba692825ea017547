package dev.tidemark.io.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tidemark.io.parse.RowPlan;
import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.UUID;

/** A file to read, as it was when it was listed. A name that ends in .gz is decompressed. */
record InputFile(String name, long size, long modified) implements RowPlan.Input, Serializable {

  boolean isCompressed() {
    return name.toLowerCase(Locale.ROOT).endsWith(".gz");
  }

  @Override
  public FileFeed open() throws IOException {
    return new FileFeed(this, () -> true);
  }

  /** A digest of the files' names, sizes and times, which changes when one of them does. */
  static String fingerprint(List<InputFile> files) {
    StringBuilder all = new StringBuilder();
    for (InputFile file : files) {
      all.append(Path.of(file.name).toAbsolutePath().normalize()).append('\0');
      all.append(file.size).append(' ').append(file.modified).append('\n');
    }
    return files.size() == 1
        ? all.toString().replace('\0', ' ').strip()
        : files.size() + " files " + UUID.nameUUIDFromBytes(all.toString().getBytes(UTF_8));
  }
}
