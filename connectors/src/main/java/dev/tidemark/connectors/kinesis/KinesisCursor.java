package dev.tidemark.connectors.kinesis;

import dev.tidemark.connectors.ConnectorException;
import dev.tidemark.connectors.internal.Outage;
import dev.tidemark.connectors.log.Cursor;
import dev.tidemark.connectors.log.Slice;
import dev.tidemark.connectors.log.Slice.Status;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.core.exception.SdkServiceException;
import software.amazon.awssdk.http.urlconnection.UrlConnectionHttpClient;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.kinesis.KinesisClient;
import software.amazon.awssdk.services.kinesis.KinesisClientBuilder;
import software.amazon.awssdk.services.kinesis.model.ListShardsResponse;
import software.amazon.awssdk.services.kinesis.model.ResourceNotFoundException;
import software.amazon.awssdk.services.kinesis.model.Shard;

/** Reads the shards of a stream in turn. After a split or merge, parents come before children. */
final class KinesisCursor implements Cursor {
  private static final long LONGEST_WAIT_NANOS = TimeUnit.MILLISECONDS.toNanos(100);

  private final KinesisStream stream;
  private final KinesisClient client;
  private final Outage outage;

  /** Where the checkpoint left each shard, and which shards have ended since. */
  private final Map<String, Position> positions = new HashMap<>();

  private final Map<String, ShardReader> readers = new HashMap<>();

  /** Slices to hand over after the next listing of shards, so that children are known first. */
  private final List<Slice> endings = new ArrayList<>();

  private List<Slice> opening = List.of();

  private KinesisCursor(KinesisStream stream, KinesisClient client) {
    this.stream = stream;
    this.client = client;
    outage = new Outage(stream.toString());
  }

  static Cursor open(KinesisStream stream, Map<String, String> saved) {
    KinesisClient client = null;
    try {
      client = connect(stream);
      KinesisCursor cursor = new KinesisCursor(stream, client);
      cursor.start(saved);
      return cursor;
    } catch (SdkException e) {
      if (client != null) {
        client.close();
      }
      throw cannotRead(stream, e);
    }
  }

  private static KinesisClient connect(KinesisStream stream) {
    KinesisClientBuilder builder =
        KinesisClient.builder()
            .httpClientBuilder(
                UrlConnectionHttpClient.builder()
                    .connectionTimeout(Duration.ofSeconds(2))
                    .socketTimeout(Duration.ofSeconds(10)));
    if (stream.region != null) {
      builder.region(Region.of(stream.region));
    }
    if (stream.endpoint != null) {
      builder.endpointOverride(stream.endpoint);
    }
    if (stream.accessKey != null) {
      var credentials = AwsBasicCredentials.create(stream.accessKey, stream.secretKey);
      builder.credentialsProvider(StaticCredentialsProvider.create(credentials));
    }
    return builder.build();
  }

  private void start(Map<String, String> saved) {
    List<Shard> shards = listShards();
    List<Slice> slices = new ArrayList<>();
    saved.forEach((name, position) -> positions.put(name, Position.parse(position)));
    Set<String> listed = names(shards);
    positions.forEach(
        (name, position) -> {
          if (!listed.contains(name) && !position.equals(Position.END)) {
            throw new ConnectorException(
                "%s is gone, and the checkpoint had not read it to its end".formatted(name));
          }
        });
    if (saved.isEmpty() && stream.latest) {
      Position now = Position.since(System.currentTimeMillis());
      for (Shard shard : shards) {
        boolean closed = shard.sequenceNumberRange().endingSequenceNumber() != null;
        positions.put(name(shard.shardId()), closed ? Position.END : now);
        if (closed) {
          slices.add(Slice.at(name(shard.shardId()), Position.END.toString(), Status.ENDED));
        }
      }
    }
    slices.addAll(beginReadable(shards));
    opening = slices;
  }

  @Override
  public List<Slice> fetch() throws InterruptedException {
    if (!opening.isEmpty()) {
      List<Slice> slices = opening;
      opening = List.of();
      return slices;
    }
    try {
      return endings.isEmpty() ? readNextDue() : handOverToChildren();
    } catch (SdkException e) {
      if (e instanceof SdkServiceException refusal && refusal.statusCode() < 500) {
        if (!refusal.isThrottlingException()) {
          throw cannotRead(stream, e);
        }
      }
      outage.failed(e);
      TimeUnit.SECONDS.sleep(1);
      return List.of();
    }
  }

  private List<Slice> readNextDue() throws InterruptedException {
    ShardReader reader =
        readers.values().stream()
            .min(Comparator.comparingLong(ShardReader::dueAt))
            .orElseThrow(() -> new ConnectorException(stream + " has no open shard"));
    long wait = reader.dueAt() - System.nanoTime();
    if (wait > 0) {
      TimeUnit.NANOSECONDS.sleep(Math.min(wait, LONGEST_WAIT_NANOS));
      return List.of();
    }
    Slice slice = reader.read();
    outage.over();
    if (reader.ended()) {
      readers.remove(slice.partition());
      positions.put(slice.partition(), Position.END);
      endings.add(Slice.at(slice.partition(), Position.END.toString(), Status.ENDED));
    }
    return List.of(slice);
  }

  private List<Slice> handOverToChildren() {
    List<Slice> slices = new ArrayList<>(beginReadable(listShards()));
    slices.addAll(endings);
    endings.clear();
    return slices;
  }

  /** Starts on each shard whose parents are read or expired, and returns slices that say so. */
  private List<Slice> beginReadable(List<Shard> shards) {
    Set<String> unfinished = names(shards);
    unfinished.removeIf(name -> Position.END.equals(positions.get(name)));
    List<Slice> slices = new ArrayList<>();
    for (Shard shard : shards) {
      String name = name(shard.shardId());
      boolean waits =
          Stream.of(shard.parentShardId(), shard.adjacentParentShardId())
              .anyMatch(parent -> parent != null && unfinished.contains(name(parent)));
      if (unfinished.contains(name) && !waits && !readers.containsKey(name)) {
        Position from = positions.getOrDefault(name, Position.START);
        readers.put(name, new ShardReader(client, stream.stream, shard.shardId(), name, from));
        slices.add(Slice.at(name, from.toString(), Status.OPEN));
      }
    }
    return slices;
  }

  private List<Shard> listShards() {
    ListShardsResponse page = client.listShards(request -> request.streamName(stream.stream));
    List<Shard> shards = new ArrayList<>(page.shards());
    while (page.nextToken() != null) {
      String token = page.nextToken();
      page = client.listShards(request -> request.nextToken(token));
      shards.addAll(page.shards());
    }
    return shards;
  }

  private Set<String> names(List<Shard> shards) {
    return shards.stream()
        .map(shard -> name(shard.shardId()))
        .collect(Collectors.toCollection(HashSet::new));
  }

  private String name(String shardId) {
    return shardId + " of stream " + stream.stream;
  }

  @Override
  public void close() {
    client.close();
  }

  private static ConnectorException cannotRead(KinesisStream stream, SdkException cause) {
    String reason =
        cause instanceof ResourceNotFoundException
            ? "there is no such stream"
            : Outage.reason(cause);
    return new ConnectorException("cannot read " + stream + ": " + reason, cause);
  }
}
