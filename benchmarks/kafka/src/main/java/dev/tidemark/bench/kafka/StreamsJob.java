package dev.tidemark.bench.kafka;

import dev.tidemark.bench.workload.Events;
import dev.tidemark.bench.workload.Job;
import dev.tidemark.bench.workload.Settings;
import dev.tidemark.bench.workload.Topics;
import dev.tidemark.bench.workload.Windows;
import java.time.Duration;
import java.util.Properties;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.common.serialization.Serdes;
import org.apache.kafka.streams.KafkaStreams;
import org.apache.kafka.streams.KeyValue;
import org.apache.kafka.streams.StreamsBuilder;
import org.apache.kafka.streams.StreamsConfig;
import org.apache.kafka.streams.kstream.Consumed;
import org.apache.kafka.streams.kstream.Grouped;
import org.apache.kafka.streams.kstream.Materialized;
import org.apache.kafka.streams.kstream.Produced;
import org.apache.kafka.streams.kstream.Suppressed;
import org.apache.kafka.streams.kstream.TimeWindows;
import org.apache.kafka.streams.state.Stores;

/**
 * Kafka to windows to Kafka on Kafka Streams at its fastest: input that is already partitioned by
 * key, state in memory, and no changelogs, since Tidemark takes no checkpoints here either.
 */
public final class StreamsJob {
  private StreamsJob() {}

  public static void main(String[] arguments) {
    Job.execute(arguments, StreamsJob::run);
  }

  private static void run(Settings settings) throws ExecutionException, InterruptedException {
    Topics topics = new Topics(settings);
    String output = topics.createOutput();
    Duration size = Duration.ofMillis(Windows.of(settings).size());
    Duration grace = Duration.ofMillis(Events.of(settings).disorder());
    StreamsBuilder builder = new StreamsBuilder();
    builder.stream(Topics.INPUT, Consumed.with(Serdes.String(), Serdes.String()))
        .mapValues(amount -> Long.valueOf(amount))
        .groupByKey(Grouped.with(Serdes.String(), Serdes.Long()))
        .windowedBy(TimeWindows.ofSizeAndGrace(size, grace))
        .reduce(
            Long::sum,
            Materialized.<String, Long>as(
                    Stores.inMemoryWindowStore("sums", size.plus(grace), size, false))
                .withLoggingDisabled())
        .suppress(
            Suppressed.untilWindowCloses(Suppressed.BufferConfig.unbounded().withLoggingDisabled()))
        .toStream()
        .map((key, sum) -> KeyValue.pair(key.key(), key.window().end() + "," + sum))
        .to(output, Produced.with(Serdes.String(), Serdes.String()));

    Properties config = new Properties();
    config.put(StreamsConfig.APPLICATION_ID_CONFIG, output);
    config.put(StreamsConfig.BOOTSTRAP_SERVERS_CONFIG, topics.server());
    config.put(StreamsConfig.STATE_DIR_CONFIG, "state");
    config.put(StreamsConfig.NUM_STREAM_THREADS_CONFIG, Settings.cores());
    config.put(
        StreamsConfig.STATESTORE_CACHE_MAX_BYTES_CONFIG, settings.number("cache", 100_000_000));
    // The last results leave the cache at a commit.
    config.put(StreamsConfig.COMMIT_INTERVAL_MS_CONFIG, 500);
    config.put(ConsumerConfig.MAX_POLL_RECORDS_CONFIG, 10_000);
    config.put(ConsumerConfig.HEARTBEAT_INTERVAL_MS_CONFIG, 100);
    new KafkaStreams(builder.build(), config).start();
    topics.awaitResults();
  }
}
