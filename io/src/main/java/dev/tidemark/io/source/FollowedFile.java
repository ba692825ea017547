package dev.tidemark.io.source;

import static java.util.Objects.requireNonNull;

import dev.tidemark.io.parse.Decoder;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/**
 * One watched file. It is read on from its place when it grows, and from the top when its first
 * bytes are no longer the ones that were read.
 *
 * <p>A last line with no line end may be half written, so it waits. It is read once the file has
 * been still for some seconds, unless the file was seen to grow: its writer will finish the line.
 */
final class FollowedFile implements Closeable {
  static final long STILL_MILLIS = 5000;

  private static final long COMPRESSED_STILL_MILLIS = 1000;
  private static final int HEAD_BYTES = 4096;
  private static final long IGNORED = -1;

  private Place place;
  private @Nullable InputFile listed;
  private @Nullable Decoder decoder;
  private long changedAt;
  private boolean grew;
  private boolean complete;

  FollowedFile(Place place) {
    this.place = place;
  }

  /** What stays the same when the file is renamed. */
  static String keyOf(InputFile file) throws IOException {
    try {
      Object key = Files.readAttributes(Path.of(file.name()), BasicFileAttributes.class).fileKey();
      return key == null ? file.name() : key.toString();
    } catch (NoSuchFileException removedSinceListed) {
      return file.name();
    }
  }

  /** Takes in the file's present state, and tells whether there may be records to read. */
  boolean isDue(InputFile file, String key, long now) throws IOException {
    if (!file.equals(listed)) {
      grew |= listed != null && listed.size() > 0 && file.size() > listed.size();
      changedAt = now;
      complete = false;
      listed = file;
      if (!refresh(file, key)) {
        return false;
      }
    }
    if (place.offset() == IGNORED || file.size() == place.size()) {
      return false;
    }
    long still = now - changedAt;
    if (file.isCompressed()) {
      complete = true;
      return still >= COMPRESSED_STILL_MILLIS;
    }
    complete = !grew && still >= STILL_MILLIS;
    return still == 0 || complete;
  }

  private boolean refresh(InputFile file, String key) throws IOException {
    byte[] head;
    try (InputStream in = Files.newInputStream(Path.of(file.name()))) {
      head = in.readNBytes(HEAD_BYTES);
    } catch (NoSuchFileException removedSinceListed) {
      return false;
    }
    Place old = place();
    boolean same =
        file.size() >= old.size()
            && head.length >= old.headLength()
            && checksum(head, old.headLength()) == old.head();
    if (!same) {
      close();
      grew = false;
      old = Place.of(file.name(), 0, 1, key);
    }
    place =
        new Place(
            file.name(),
            old.offset(),
            old.line(),
            key,
            old.size(),
            head.length,
            checksum(head, head.length));
    return true;
  }

  /** The next record, or null when what there is has been read. */
  @Nullable Object next(Cursor.Decoders decoders, boolean keepOpen) throws IOException {
    InputFile file = requireNonNull(listed);
    if (decoder == null) {
      try {
        decoder = decoders.open(file.name(), new FileFeed(file, () -> complete));
      } catch (NoSuchFileException removedSinceListed) {
        return null;
      }
      decoder.resume(place.offset(), place.line());
    }
    Object record = decoder.next(Long.MAX_VALUE);
    if (record == null) {
      boolean exhausted = decoder.isExhausted();
      if (exhausted || decoder.isDrained()) {
        place = at(decoder, file.size());
      }
      if (exhausted || !keepOpen) {
        close();
      }
    }
    return record;
  }

  long offset() {
    return decoder == null ? place.offset() : decoder.offset();
  }

  Place place() {
    return decoder == null ? place : at(decoder, place.size());
  }

  private Place at(Decoder reached, long size) {
    return new Place(
        place.name(),
        reached.offset(),
        reached.line(),
        place.identity(),
        size,
        place.headLength(),
        place.head());
  }

  /** Marks the file as not to be read, unless it is replaced. */
  void ignore() {
    place =
        new Place(place.name(), IGNORED, 1, place.identity(), 0, place.headLength(), place.head());
  }

  /** Notes that the file is no longer listed, and tells whether its rest can still be read. */
  boolean leave() {
    complete = true;
    return decoder != null;
  }

  @Override
  public void close() throws IOException {
    if (decoder != null) {
      place = place();
      decoder.close();
      decoder = null;
    }
  }

  private static long checksum(byte[] bytes, int length) {
    CRC32 crc = new CRC32();
    crc.update(bytes, 0, length);
    return crc.getValue();
  }
}
