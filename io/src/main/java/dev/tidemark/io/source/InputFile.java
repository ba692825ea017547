package dev.tidemark.io.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tidemark.io.parse.RowPlan;
import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.UUID;

/** A file to read, as it was when it was listed. A name that ends in .gz is decompressed. */
record InputFile(String name, long size, long modified) implements RowPlan.Input, Serializable {

  private static final int SHOWN = 10;

  @Override
  public boolean isCompressed() {
    return name.toLowerCase(Locale.ROOT).endsWith(".gz");
  }

  @Override
  public FileFeed open() throws IOException {
    return new FileFeed(this, () -> true);
  }

  /** The files' names, sizes and times; past the first few, as a digest. */
  static String fingerprint(List<InputFile> files) {
    List<String> each = files.stream().map(InputFile::describe).toList();
    String shown = String.join(", ", each.subList(0, Math.min(SHOWN, each.size())));
    return each.size() <= SHOWN
        ? shown
        : shown
            + " and "
            + (each.size() - SHOWN)
            + " more ("
            + UUID.nameUUIDFromBytes(String.join("\n", each).getBytes(UTF_8))
            + ")";
  }

  private String describe() {
    return Path.of(name).toAbsolutePath().normalize()
        + " ("
        + size
        + " bytes, "
        + Instant.ofEpochMilli(modified)
        + ")";
  }
}
