package dev.tidemark.io.sink;

import static java.util.Objects.requireNonNull;

import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.Locale;
import java.util.zip.GZIPOutputStream;

/** A file being written, in place or under a hidden name that is changed to its own when whole. */
final class OutputFile implements Closeable {
  private final Path target;
  private final Path written;
  private final FileChannel channel;
  private final boolean regular;
  private final boolean keepUnfinished;

  /** Produces some of a file's content. */
  interface Content {
    void writeTo(OutputStream out) throws IOException;
  }

  /**
   * Opens the file and cuts it to {@code length}, which is how much of it a checkpoint vouches for.
   *
   * @param resumable whether an unfinished file is left for a later run to go on with
   */
  OutputFile(Path path, boolean inPlace, boolean resumable, long length) throws IOException {
    regular = !Files.exists(path) || Files.isRegularFile(path);
    target = regular && Files.exists(path) ? path.toRealPath() : path.toAbsolutePath();
    keepUnfinished = resumable;
    String mark = resumable ? "" : "." + ProcessHandle.current().pid();
    written =
        inPlace || !regular
            ? target
            : target.resolveSibling("." + target.getFileName() + mark + ".partial");
    if (regular) {
      prepare(length);
    }
    channel = FileChannel.open(written, StandardOpenOption.CREATE, StandardOpenOption.WRITE);
    if (regular) {
      channel.truncate(length).position(length);
    }
    if (!written.equals(target)
        && Files.exists(target)
        && Files.getFileStore(target).supportsFileAttributeView("posix")) {
      Files.setPosixFilePermissions(written, Files.getPosixFilePermissions(target));
    }
  }

  private void prepare(long length) throws IOException {
    Path directory = requireNonNull(target.getParent());
    if (!Files.isDirectory(directory)) {
      Files.createDirectories(directory);
    }
    if (length == 0) {
      return;
    }
    if (!Files.exists(written) && Files.exists(target)) {
      // The last run was killed between finishing the file and its last checkpoint.
      Files.copy(target, written);
    }
    if (!Files.exists(written) || Files.size(written) < length) {
      throw new IOException(
          "the results written before the checkpoint are no longer in " + written);
    }
  }

  /** Writes a whole file, which is then either complete or as it was before. */
  static void replace(Path path, boolean resumable, Content content) throws IOException {
    try (OutputFile file = new OutputFile(path, false, resumable, 0)) {
      file.append(content);
      file.publish();
    }
  }

  /** Adds to the file, and returns its length. In a .gz file each addition is a gzip member. */
  long append(Content content) throws IOException {
    OutputStream out = Channels.newOutputStream(channel);
    if (String.valueOf(target.getFileName()).toLowerCase(Locale.ROOT).endsWith(".gz")) {
      try (OutputStream zipped = new GzipMember(out)) {
        content.writeTo(zipped);
      }
    } else {
      content.writeTo(out);
    }
    return regular ? channel.position() : 1;
  }

  /** Goes on at {@code length}: another instance of a DoFn may have written since this one. */
  void moveTo(long length) throws IOException {
    if (regular) {
      channel.position(length);
    }
  }

  void sync() throws IOException {
    if (regular) {
      channel.force(false);
    }
  }

  void publish() throws IOException {
    sync();
    if (!written.equals(target)) {
      Files.move(written, target, StandardCopyOption.ATOMIC_MOVE);
      if (keepUnfinished) {
        // A checkpoint will say that this file exists, so its name must be on the disk first.
        try (FileChannel directory = FileChannel.open(requireNonNull(target.getParent()))) {
          directory.force(true);
        }
      }
    }
  }

  @Override
  public void close() throws IOException {
    channel.close();
    if (!keepUnfinished && !written.equals(target)) {
      Files.deleteIfExists(written);
    }
  }

  /** Closing it ends the member and leaves the file open. */
  private static final class GzipMember extends GZIPOutputStream {
    GzipMember(OutputStream file) throws IOException {
      super(file, 1 << 16);
    }

    @Override
    public void close() throws IOException {
      finish();
      def.end();
    }
  }
}
