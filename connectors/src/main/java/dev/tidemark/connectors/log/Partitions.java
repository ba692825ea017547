package dev.tidemark.connectors.log;

import static org.apache.beam.sdk.transforms.windowing.BoundedWindow.TIMESTAMP_MIN_VALUE;

import dev.tidemark.io.source.LiveWatermark;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import org.joda.time.Duration;
import org.joda.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * The position and watermark of each partition, and the source's watermark, which is the least.
 *
 * <p>An idle partition is not left out of that minimum. Each time that the server confirms it is
 * empty, it is lifted to the highest watermark so far. So it lets through only the times that were
 * read before the confirmation: a backlog that built up unseen, during an outage or a stall, holds
 * the watermark. And when all partitions are idle, nothing lifts them further.
 */
final class Partitions {
  private final Duration delay;
  private final Duration idleTimeout;
  private final Map<String, Partition> byName = new LinkedHashMap<>();
  private Instant watermark;

  /** The highest watermark of any partition, up to the last slice that was finished. */
  private Instant highest = TIMESTAMP_MIN_VALUE;

  /** One partition's progress. */
  static final class Partition {
    final String name;
    final LiveWatermark own;
    String position;
    boolean ended;

    /** Where idleness has lifted it to. Cleared by any sign of more messages. */
    Instant lifted = TIMESTAMP_MIN_VALUE;

    /** When it last had messages, or was first seen by this reader. */
    @Nullable Instant activeAt;

    Partition(String name, LiveWatermark own, String position, boolean ended) {
      this.name = name;
      this.own = own;
      this.position = position;
      this.ended = ended;
    }

    Instant watermark() {
      return later(own.current(), lifted);
    }
  }

  Partitions(Duration delay, Duration idleTimeout, LogMark from) {
    this.delay = delay;
    this.idleTimeout = idleTimeout;
    watermark = from.watermark;
    from.partitions.forEach(
        (name, saved) -> {
          LiveWatermark own = new LiveWatermark(delay, saved.watermark());
          byName.put(name, new Partition(name, own, saved.position(), saved.ended()));
          highest = later(highest, saved.watermark());
        });
  }

  /** Notes a slice whose messages are about to be read, and returns its partition. */
  Partition begin(Slice slice, Instant fetchedAt) {
    Partition partition =
        byName.computeIfAbsent(
            slice.partition(),
            name ->
                new Partition(
                    name, new LiveWatermark(delay), slice.positionAfter().apply(0), false));
    if (partition.activeAt == null
        || slice.status() == Slice.Status.OPEN
        || !slice.messages().isEmpty()) {
      partition.activeAt = fetchedAt;
      partition.lifted = TIMESTAMP_MIN_VALUE;
    }
    return partition;
  }

  /** Notes that all of a slice's messages are read. */
  void finish(Partition partition, Slice slice, Instant fetchedAt) {
    partition.position = slice.positionAfter().apply(slice.messages().size());
    partition.ended = slice.status() == Slice.Status.ENDED;
    highest = later(highest, partition.own.current());
    if (slice.status() == Slice.Status.CAUGHT_UP
        && !fetchedAt.minus(idleTimeout).isBefore(partition.activeAt)) {
      partition.lifted = highest;
    }
  }

  Instant watermark() {
    holder().ifPresent(holder -> watermark = later(watermark, holder.watermark()));
    return watermark;
  }

  Optional<Partition> holder() {
    return byName.values().stream()
        .filter(partition -> !partition.ended)
        .min(Comparator.comparing(Partition::watermark));
  }

  LogMark mark() {
    SortedMap<String, LogMark.Entry> entries = new TreeMap<>();
    byName.forEach(
        (name, p) -> entries.put(name, new LogMark.Entry(p.position, p.own.current(), p.ended)));
    return new LogMark(watermark, entries);
  }

  private static Instant later(Instant a, Instant b) {
    return a.isAfter(b) ? a : b;
  }
}
