package dev.tidemark.io.source;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.joda.time.DateTimeUtils;
import org.jspecify.annotations.Nullable;

/**
 * Watches for new files and for growth, and reads what is new, one file at a time in name order.
 */
final class FollowCursor implements Cursor {
  private static final long LISTING_MILLIS = 100;

  /** Up to this many files stay open, so that a log can be read to its end after a rotation. */
  private static final int MAX_OPEN = 64;

  record Watch(List<String> patterns, boolean newFilesOnly) implements Opener {
    @Override
    public Cursor open(Decoders decoders, @Nullable List<Place> places) throws IOException {
      return new FollowCursor(this, decoders, places);
    }

    @Override
    public String toString() {
      return String.join(", ", patterns);
    }
  }

  private final Watch watch;
  private final Decoders decoders;
  private final Deque<FollowedFile> due = new ArrayDeque<>();
  private List<FollowedFile> files = new ArrayList<>();
  private long nextListing;
  private long bytesRead;

  private FollowCursor(Watch watch, Decoders decoders, @Nullable List<Place> places)
      throws IOException {
    this.watch = watch;
    this.decoders = decoders;
    if (places != null) {
      places.forEach(place -> files.add(new FollowedFile(place)));
    } else if (watch.newFilesOnly) {
      list();
      files.forEach(FollowedFile::ignore);
      due.clear();
    }
    for (String pattern : watch.patterns) {
      if (!FileListing.isGlob(pattern) && !Files.exists(Path.of(pattern))) {
        Warnings.log(pattern + " does not exist; waiting for it");
      }
    }
  }

  @Override
  public @Nullable Object next(boolean midBatch) throws IOException {
    if (due.isEmpty() && !midBatch && now() >= nextListing) {
      list();
    }
    for (FollowedFile file = due.peek(); file != null; file = due.peek()) {
      long before = file.offset();
      Object record = file.next(decoders, files.size() <= MAX_OPEN);
      bytesRead += file.offset() - before;
      if (record != null) {
        return record;
      }
      due.remove();
      if (midBatch) {
        break;
      }
    }
    return null;
  }

  /** Matches the files that are there now with the known ones: by key, else by name. */
  private void list() throws IOException {
    long start = now();
    Map<String, FollowedFile> byKey = new HashMap<>();
    Map<String, FollowedFile> byName = new HashMap<>();
    for (FollowedFile file : files) {
      byKey.put(file.place().identity(), file);
      byName.put(file.place().name(), file);
    }
    Map<String, InputFile> listed = new LinkedHashMap<>();
    for (InputFile file : FileListing.list(watch.patterns)) {
      listed.putIfAbsent(FollowedFile.keyOf(file), file);
    }
    List<FollowedFile> present = new ArrayList<>();
    for (Map.Entry<String, InputFile> entry : listed.entrySet()) {
      FollowedFile file = byKey.remove(entry.getKey());
      FollowedFile namesake = byName.get(entry.getValue().name());
      if (file == null && namesake != null && !listed.containsKey(namesake.place().identity())) {
        file = new FollowedFile(namesake.place());
      }
      if (file == null) {
        file = new FollowedFile(Place.of(entry.getValue().name(), 0, 1, entry.getKey()));
      }
      present.add(file);
      if (file.isDue(entry.getValue(), entry.getKey(), start)) {
        due.add(file);
      }
    }
    // A file that was rotated away is still open, and its last rows come before its successor's.
    for (FollowedFile gone : byKey.values()) {
      if (gone.leave()) {
        due.addFirst(gone);
        present.add(gone);
      }
    }
    files = present;

    // Listing takes at most a hundredth of the time, however many files there are.
    nextListing = now() + Math.max(LISTING_MILLIS, Math.min(2000, 100 * (now() - start)));
  }

  private static long now() {
    return DateTimeUtils.currentTimeMillis();
  }

  @Override
  public boolean isFinished() {
    return false;
  }

  @Override
  public List<Place> places() {
    return files.stream().map(FollowedFile::place).toList();
  }

  @Override
  public long bytesRead() {
    return bytesRead;
  }

  @Override
  public void close() throws IOException {
    for (FollowedFile file : files) {
      file.close();
    }
  }

  @Override
  public String toString() {
    return watch.toString();
  }
}
