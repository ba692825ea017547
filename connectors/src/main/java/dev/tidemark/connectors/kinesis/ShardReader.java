package dev.tidemark.connectors.kinesis;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.tidemark.connectors.kinesis.Position.Kind;
import dev.tidemark.connectors.log.Message;
import dev.tidemark.connectors.log.Slice;
import dev.tidemark.connectors.log.Slice.Status;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.apache.beam.sdk.values.KV;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.kinesis.KinesisClient;
import software.amazon.awssdk.services.kinesis.model.ExpiredIteratorException;
import software.amazon.awssdk.services.kinesis.model.GetRecordsResponse;
import software.amazon.awssdk.services.kinesis.model.GetShardIteratorRequest;
import software.amazon.awssdk.services.kinesis.model.ProvisionedThroughputExceededException;
import software.amazon.awssdk.services.kinesis.model.Record;
import software.amazon.awssdk.services.kinesis.model.ShardIteratorType;

/** Reads one shard, no more often than Kinesis allows. */
final class ShardReader {
  // A shard serves five reads a second, to all of its consumers together.
  private static final long BEHIND_NANOS = MILLISECONDS.toNanos(200);
  private static final long CAUGHT_UP_NANOS = MILLISECONDS.toNanos(500);
  private static final long THROTTLED_NANOS = MILLISECONDS.toNanos(1000);

  private final KinesisClient client;
  private final String stream;
  private final String shardId;
  private final String name;
  private Position position;
  private @Nullable String iterator;
  private boolean ended;
  private long dueAt = System.nanoTime();

  ShardReader(KinesisClient client, String stream, String shardId, String name, Position from) {
    this.client = client;
    this.stream = stream;
    this.shardId = shardId;
    this.name = name;
    position = from;
  }

  /** The {@link System#nanoTime} from which the shard may be read again. */
  long dueAt() {
    return dueAt;
  }

  boolean ended() {
    return ended;
  }

  Slice read() {
    dueAt = System.nanoTime() + BEHIND_NANOS;
    GetRecordsResponse response;
    try {
      String from = iterator != null ? iterator : seek();
      response = client.getRecords(request -> request.shardIterator(from));
    } catch (ExpiredIteratorException | ProvisionedThroughputExceededException e) {
      iterator = null;
      dueAt = System.nanoTime() + THROTTLED_NANOS;
      return Slice.at(name, position.toString(), Status.OPEN);
    }
    iterator = response.nextShardIterator();
    ended = iterator == null;
    // An empty answer alone proves nothing: Kinesis gives those on the way through a backlog too.
    if (!ended
        && response.records().isEmpty()
        && Long.valueOf(0).equals(response.millisBehindLatest())) {
      dueAt = System.nanoTime() + CAUGHT_UP_NANOS;
      return Slice.at(name, position.toString(), Status.CAUGHT_UP);
    }
    return unpack(response.records());
  }

  private Slice unpack(List<Record> records) {
    List<Message> messages = new ArrayList<>();
    List<Position> positions = new ArrayList<>(List.of(position));
    for (Record record : records) {
      String sequence = record.sequenceNumber();
      long millis = record.approximateArrivalTimestamp().toEpochMilli();
      List<KV<byte[], byte[]>> packed =
          PackedRecords.unpack(record.partitionKey(), record.data().asByteArrayUnsafe());
      int first =
          position.kind() == Kind.WITHIN && position.at().equals(sequence) ? position.skip() : 0;
      for (int i = first; i < packed.size(); i++) {
        long count = position.count();
        messages.add(
            new Message(name, count, packed.get(i).getKey(), packed.get(i).getValue(), millis));
        position =
            i + 1 < packed.size()
                ? new Position(Kind.WITHIN, sequence, i + 1, count + 1)
                : new Position(Kind.AFTER, sequence, 0, count + 1);
        positions.add(position);
      }
    }
    return new Slice(name, messages, read -> positions.get(read).toString(), Status.OPEN);
  }

  private String seek() {
    var request = GetShardIteratorRequest.builder().streamName(stream).shardId(shardId);
    switch (position.kind()) {
      case START -> request.shardIteratorType(ShardIteratorType.TRIM_HORIZON);
      case SINCE ->
          request
              .shardIteratorType(ShardIteratorType.AT_TIMESTAMP)
              .timestamp(Instant.ofEpochMilli(Long.parseLong(position.at())));
      case WITHIN ->
          request
              .shardIteratorType(ShardIteratorType.AT_SEQUENCE_NUMBER)
              .startingSequenceNumber(position.at());
      case AFTER ->
          request
              .shardIteratorType(ShardIteratorType.AFTER_SEQUENCE_NUMBER)
              .startingSequenceNumber(position.at());
      case END -> throw new IllegalStateException(name + " has ended");
    }
    return client.getShardIterator(request.build()).shardIterator();
  }
}
