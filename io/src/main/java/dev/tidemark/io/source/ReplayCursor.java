package dev.tidemark.io.source;

import dev.tidemark.io.parse.Decoder;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads complete files one after another. */
final class ReplayCursor implements Cursor {

  record Replay(List<InputFile> files) implements Opener {
    @Override
    public Cursor open(Decoders decoders, @Nullable List<Place> places) {
      return new ReplayCursor(files, decoders, places);
    }

    @Override
    public String toString() {
      return files.get(0).name() + (files.size() > 1 ? " and " + (files.size() - 1) + " more" : "");
    }
  }

  private final List<InputFile> files;
  private final Decoders decoders;
  private int index;
  private long finishedBytes;

  /** Where the file at {@code index} is to be opened. */
  private long offset;

  private long line = 1;
  private @Nullable FileFeed feed;
  private @Nullable Decoder decoder;

  private ReplayCursor(List<InputFile> files, Decoders decoders, @Nullable List<Place> places) {
    this.files = files;
    this.decoders = decoders;
    if (places != null) {
      Place place = places.get(0);
      index = Integer.parseInt(place.identity());
      offset = place.offset();
      line = place.line();
      finishedBytes = files.stream().limit(index).mapToLong(InputFile::size).sum();
    }
  }

  @Override
  public @Nullable Object next(boolean midBatch) throws IOException {
    while (!isFinished()) {
      if (decoder == null) {
        feed = files.get(index).open();
        decoder = decoders.open(files.get(index).name(), feed);
        decoder.resume(offset, line);
      }
      Object record = decoder.next(Long.MAX_VALUE);
      if (record != null || midBatch) {
        return record;
      }
      finishedBytes += files.get(index++).size();
      offset = 0;
      line = index < files.size() ? 1 : decoder.line();
      close();
    }
    return null;
  }

  @Override
  public boolean isFinished() {
    return index == files.size();
  }

  @Override
  public List<Place> places() {
    return List.of(
        Place.of(
            toString(),
            decoder == null ? offset : decoder.offset(),
            decoder == null ? line : decoder.line(),
            Integer.toString(index)));
  }

  @Override
  public long bytesRead() throws IOException {
    return finishedBytes + (feed == null ? 0 : feed.storedPosition());
  }

  @Override
  public void close() throws IOException {
    if (decoder != null) {
      decoder.close();
      decoder = null;
      feed = null;
    }
  }

  @Override
  public String toString() {
    return files.get(Math.min(index, files.size() - 1)).name();
  }
}
