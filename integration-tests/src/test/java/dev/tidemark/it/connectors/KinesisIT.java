package dev.tidemark.it.connectors;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tidemark.connectors.ConnectorException;
import dev.tidemark.connectors.log.LogMark;
import dev.tidemark.it.support.Child;
import dev.tidemark.it.support.Events;
import dev.tidemark.it.support.Kinesalite;
import dev.tidemark.it.support.Ports;
import dev.tidemark.it.support.Tidemark;
import java.math.BigInteger;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class KinesisIT {
  private final Kinesalite kinesis = Kinesalite.shared();

  @Test
  void aggregatesAStreamWithAnEmptyShard(@TempDir Path directory) {
    kinesis.createStream("rides", 2);
    List.of(1, 2, 25).forEach(at -> kinesis.send("rides", "key", Events.json("a", at)));
    List<String> command =
        Events.aggregate("kinesis://rides", "--idle-timeout", "500ms", "--explain");

    try (Child job = Tidemark.start(directory, kinesis.environment(), command)) {
      job.await("the first window", () -> job.stdout().contains("watermark -> 25 seconds"));
      assertThat(job.stdout()).containsPattern("\\{0 seconds, 10 seconds} *\\| *2 ");
      assertThat(job.stdout() + job.stderr()).doesNotContain(Kinesalite.SECRET_KEY);
    }
  }

  @Test
  void followsASplitAndAMergeInOrderAndResumes() throws Exception {
    kinesis.createStream("resharded", 1);
    kinesis.send("resharded", "key", "1");
    kinesis.send("resharded", "key", "2");
    LogMark mark;
    try (Tap tap = new Tap(kinesis.stream("resharded"))) {
      tap.take(1);
      mark = tap.checkpoint();
    }
    String middle = BigInteger.TWO.pow(127).toString();
    kinesis
        .client()
        .splitShard(
            r -> r.streamName("resharded").shardToSplit(shard(0)).newStartingHashKey(middle));
    kinesis.awaitActive("resharded");
    kinesis.send("resharded", "key", "3");
    kinesis
        .client()
        .mergeShards(
            r -> r.streamName("resharded").shardToMerge(shard(1)).adjacentShardToMerge(shard(2)));
    kinesis.awaitActive("resharded");
    kinesis.send("resharded", "key", "4");

    try (Tap tap = new Tap(kinesis.stream("resharded"), mark)) {
      assertThat(tap.takeUntilWatermark(4)).containsExactly("2", "3", "4");
      mark = tap.checkpoint();
    }
    kinesis.send("resharded", "key", "5");
    try (Tap tap = new Tap(kinesis.stream("resharded"), mark)) {
      assertThat(tap.takeUntilWatermark(5)).containsExactly("5");
    }
  }

  @Test
  void startingAtThePresentIsRememberedBeforeAnyMessage() throws Exception {
    kinesis.createStream("latest", 1);
    kinesis.send("latest", "key", "1");
    LogMark mark;
    try (Tap tap = new Tap(kinesis.stream("latest").fromLatest())) {
      mark = tap.checkpoint();
    }
    kinesis.send("latest", "key", "2");

    try (Tap tap = new Tap(kinesis.stream("latest").fromLatest(), mark)) {
      assertThat(tap.take(1)).containsExactly("2");
    }
  }

  @Test
  void anUnknownStreamAndAnUnreachableServerAreNamed() throws Exception {
    assertThatThrownBy(() -> new Tap(kinesis.stream("misspelt")))
        .isInstanceOf(ConnectorException.class)
        .hasMessageContaining("Kinesis stream misspelt")
        .hasMessageEndingWith("there is no such stream");
    try (Socket refusing = Ports.refusing()) {
      URI endpoint = URI.create("http://" + Ports.HOST + ":" + refusing.getLocalPort());
      assertThatThrownBy(() -> new Tap(kinesis.stream("rides").withEndpoint(endpoint)))
          .isInstanceOf(ConnectorException.class)
          .hasMessageContaining(endpoint + ": Connection refused");
    }
  }

  private static String shard(int number) {
    return "shardId-%012d".formatted(number);
  }
}
