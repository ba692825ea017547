package dev.tidemark.connectors.log;

import java.util.Collections;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.apache.beam.sdk.io.UnboundedSource.CheckpointMark;
import org.apache.beam.sdk.transforms.windowing.BoundedWindow;
import org.joda.time.Instant;

/** How far a {@link LogSource} has read. */
public final class LogMark implements CheckpointMark {
  /** The progress in one partition. */
  record Entry(String position, Instant watermark, boolean ended) {}

  final Instant watermark;
  final SortedMap<String, Entry> partitions;
  private final Consumer<Map<String, String>> onDurable;

  LogMark(Instant watermark, SortedMap<String, Entry> partitions) {
    this(watermark, partitions, positions -> {});
  }

  private LogMark(
      Instant watermark,
      SortedMap<String, Entry> partitions,
      Consumer<Map<String, String>> onDurable) {
    this.watermark = watermark;
    this.partitions = partitions;
    this.onDurable = onDurable;
  }

  static LogMark start() {
    return new LogMark(BoundedWindow.TIMESTAMP_MIN_VALUE, Collections.emptySortedMap());
  }

  LogMark whenDurable(Consumer<Map<String, String>> action) {
    return new LogMark(watermark, partitions, action);
  }

  Map<String, String> positions() {
    Map<String, String> positions = new TreeMap<>();
    partitions.forEach((name, entry) -> positions.put(name, entry.position()));
    return positions;
  }

  @Override
  public void finalizeCheckpoint() {
    onDurable.accept(positions());
  }

  @Override
  public String toString() {
    return positions().entrySet().stream()
        .map(entry -> entry.getKey() + " at " + entry.getValue())
        .collect(Collectors.joining(", "));
  }
}
