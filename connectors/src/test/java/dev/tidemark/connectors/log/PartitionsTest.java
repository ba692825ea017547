package dev.tidemark.connectors.log;

import static org.apache.beam.sdk.transforms.windowing.BoundedWindow.TIMESTAMP_MIN_VALUE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tidemark.connectors.log.Slice.Status;
import java.util.List;
import org.joda.time.Duration;
import org.joda.time.Instant;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class PartitionsTest {
  private static final Duration IDLE = Duration.standardSeconds(10);

  private Partitions partitions = new Partitions(Duration.ZERO, IDLE, LogMark.start());
  private Instant now = Instant.parse("2026-01-01T00:00:00Z");

  @BeforeEach
  void announce() {
    hear("a", Status.OPEN);
    hear("b", Status.OPEN);
  }

  @Test
  void theSlowestPartitionHoldsTheWatermark() {
    read("a", 25);
    read("b", 12);

    assertThat(partitions.watermark()).isEqualTo(at(12));
    assertThat(holder()).isEqualTo("b");
  }

  @Test
  void anEmptyPartitionHoldsItUntilItCountsAsIdle() {
    read("a", 25);
    now = now.plus(IDLE).minus(Duration.millis(1));
    hear("b", Status.CAUGHT_UP);
    assertThat(partitions.watermark()).isEqualTo(TIMESTAMP_MIN_VALUE);
    assertThat(holder()).isEqualTo("b");

    now = now.plus(Duration.millis(1));
    hear("b", Status.CAUGHT_UP);
    assertThat(partitions.watermark()).isEqualTo(at(25));
  }

  @Test
  void itStaysPutWhileAllAreIdle() {
    read("a", 25);
    for (int day = 0; day < 3; day++) {
      now = now.plus(Duration.standardDays(1));
      hear("a", Status.CAUGHT_UP);
      hear("b", Status.CAUGHT_UP);
      assertThat(partitions.watermark()).isEqualTo(at(25));
    }
  }

  @Test
  void aPartitionWithABacklogIsNeverIdle() {
    read("a", 100);
    now = now.plus(Duration.standardDays(1));
    hear("b", Status.OPEN);
    assertThat(partitions.watermark()).isEqualTo(TIMESTAMP_MIN_VALUE);

    read("b", 2);
    assertThat(partitions.watermark()).isEqualTo(at(2));
  }

  @Test
  void idlenessBeforeAnOutageDoesNotCoverWhatIsReadAfterIt() {
    read("a", 1);
    now = now.plus(IDLE);
    hear("b", Status.CAUGHT_UP);

    read("a", 100);
    assertThat(partitions.watermark()).isEqualTo(at(1));
    read("b", 2);
    assertThat(partitions.watermark()).isEqualTo(at(2));
  }

  @Test
  void aPartitionThatWakesUpHoldsItButDoesNotTurnItBack() {
    read("a", 25);
    now = now.plus(IDLE);
    hear("b", Status.CAUGHT_UP);
    assertThat(partitions.watermark()).isEqualTo(at(25));

    read("b", 3);
    read("a", 40);
    hear("b", Status.CAUGHT_UP);
    assertThat(partitions.watermark()).isEqualTo(at(25));
  }

  @Test
  void aRowAheadOfTheClockMovesNothingEvenThroughIdleness() {
    read("a", 5);
    read("b", now.plus(Duration.standardDays(1)).getMillis() / 1000);
    now = now.plus(IDLE);
    hear("a", Status.CAUGHT_UP);
    hear("b", Status.CAUGHT_UP);

    assertThat(partitions.watermark()).isEqualTo(at(5));
  }

  @Test
  void anEndedPartitionHoldsNothing() {
    read("a", 25);
    hear("b", Status.ENDED);

    assertThat(partitions.watermark()).isEqualTo(at(25));
  }

  @Test
  void watermarksSurviveARestartWithoutTheDelayCountingTwice() {
    Duration delay = Duration.standardSeconds(5);
    partitions = new Partitions(delay, IDLE, LogMark.start());
    read("a", 25);
    read("b", 12);

    partitions = new Partitions(delay, IDLE, partitions.mark());
    assertThat(partitions.watermark()).isEqualTo(at(7));
    read("b", 50);
    assertThat(partitions.watermark()).isEqualTo(at(20));
  }

  private void read(String name, long seconds) {
    Slice slice =
        new Slice(name, List.of(new Message(name, 0, null, null, 0)), String::valueOf, Status.OPEN);
    Partitions.Partition partition = partitions.begin(slice, now);
    partition.own.observe(at(seconds), now);
    partitions.finish(partition, slice, now);
  }

  private void hear(String name, Status status) {
    Slice slice = Slice.at(name, "0", status);
    partitions.finish(partitions.begin(slice, now), slice, now);
  }

  private String holder() {
    return partitions.holder().orElseThrow().name;
  }

  private static Instant at(long seconds) {
    return Instant.ofEpochSecond(seconds);
  }
}
