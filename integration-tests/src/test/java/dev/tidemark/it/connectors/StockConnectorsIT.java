package dev.tidemark.it.connectors;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tidemark.connectors.log.LogMark;
import dev.tidemark.it.support.Jobs;
import dev.tidemark.it.support.KafkaBroker;
import dev.tidemark.it.support.Kinesalite;
import dev.tidemark.it.support.Postgres;
import dev.tidemark.it.support.Wait;
import java.io.IOException;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.PipelineResult;
import org.apache.beam.sdk.io.aws2.common.ClientBuilderFactory;
import org.apache.beam.sdk.io.aws2.common.ClientConfiguration;
import org.apache.beam.sdk.io.aws2.kinesis.KinesisIO;
import org.apache.beam.sdk.io.aws2.options.AwsOptions;
import org.apache.beam.sdk.io.jdbc.JdbcIO;
import org.apache.beam.sdk.io.kafka.KafkaIO;
import org.apache.beam.sdk.transforms.Count;
import org.apache.beam.sdk.transforms.Create;
import org.apache.beam.sdk.transforms.MapElements;
import org.apache.beam.sdk.transforms.Values;
import org.apache.beam.sdk.transforms.windowing.FixedWindows;
import org.apache.beam.sdk.transforms.windowing.Window;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.TypeDescriptors;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.joda.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import software.amazon.awssdk.awscore.client.builder.AwsAsyncClientBuilder;
import software.amazon.awssdk.awscore.client.builder.AwsClientBuilder;
import software.amazon.awssdk.awscore.client.builder.AwsSyncClientBuilder;
import software.amazon.awssdk.http.Protocol;
import software.amazon.awssdk.http.nio.netty.NettyNioAsyncHttpClient;
import software.amazon.awssdk.http.urlconnection.UrlConnectionHttpClient;
import software.amazon.awssdk.regions.Region;
import software.amazon.kinesis.common.InitialPositionInStream;

/** Beam's own KafkaIO, JdbcIO and KinesisIO run on Tidemark. */
class StockConnectorsIT {
  @ParameterizedTest
  @ValueSource(strings = {"use_unbounded_source", "use_sdf_read"})
  void kafkaToWindowsToPostgres(String experiment) throws IOException {
    KafkaBroker kafka = KafkaBroker.shared();
    Postgres postgres = Postgres.shared();
    String topic = kafka.createTopic("stock", 1);
    kafka.send(
        List.of(1, 2, 11, 25).stream()
            .map(at -> new ProducerRecord<String, String>(topic, 0, at * 1000L, "key", "word"))
            .toList());
    postgres.query("CREATE TABLE " + experiment + " (word text, n bigint)");
    Pipeline pipeline = Jobs.pipeline("--experiments=" + experiment);
    pipeline
        .apply(
            KafkaIO.<String, String>read()
                .withBootstrapServers(kafka.bootstrap())
                .withTopic(topic)
                .withKeyDeserializer(StringDeserializer.class)
                .withValueDeserializer(StringDeserializer.class)
                .withConsumerConfigUpdates(Map.of("auto.offset.reset", "earliest"))
                .withCreateTime(Duration.ZERO)
                .withoutMetadata())
        .apply(Values.create())
        .apply(Window.into(FixedWindows.of(Duration.standardSeconds(10))))
        .apply(Count.perElement())
        .apply(
            JdbcIO.<KV<String, Long>>write()
                .withDataSourceConfiguration(source(postgres))
                .withStatement("INSERT INTO " + experiment + " VALUES (?, ?)")
                .withPreparedStatementSetter(
                    (count, statement) -> {
                      statement.setString(1, count.getKey());
                      statement.setLong(2, count.getValue());
                    }));

    PipelineResult job = pipeline.run();
    try {
      Wait.until(
          "two windows",
          () ->
              job.getState().isTerminal()
                  || postgres.query("SELECT * FROM " + experiment).size() >= 2);
    } finally {
      job.cancel();
    }
    // KafkaIO moves an idle watermark up to the clock, which may have closed the third window.
    assertThat(postgres.query("SELECT * FROM " + experiment + " ORDER BY n DESC"))
        .isIn(List.of("word|2", "word|1"), List.of("word|2", "word|1", "word|1"));
  }

  @Test
  void postgresToKafka() {
    KafkaBroker kafka = KafkaBroker.shared();
    String topic = kafka.createTopic("stock", 2);
    Pipeline pipeline = Jobs.pipeline();
    pipeline
        .apply(
            JdbcIO.<String>read()
                .withDataSourceConfiguration(source(Postgres.shared()))
                .withQuery("SELECT generate_series(1, 3)")
                .withRowMapper(new FirstColumn()))
        .apply(
            KafkaIO.<Void, String>write()
                .withBootstrapServers(kafka.bootstrap())
                .withTopic(topic)
                .withValueSerializer(StringSerializer.class)
                .values());

    pipeline.run().waitUntilFinish();

    assertThat(kafka.values(topic)).containsExactlyInAnyOrder("1", "2", "3");
  }

  @Test
  void whatKinesisIoPacksIsReadByItAndByOurSource() throws IOException {
    Kinesalite kinesis = Kinesalite.shared();
    kinesis.createStream("stock", 1);
    Pipeline writing = awsPipeline();
    writing
        .apply(Create.of("1", "2", "3", "4", "5", "6"))
        .apply(
            KinesisIO.<String>write()
                .withStreamName("stock")
                .withPartitioner(text -> "key")
                .withSerializer(text -> text.getBytes(UTF_8)));
    writing.run().waitUntilFinish();

    var read =
        awsPipeline()
            .apply(
                KinesisIO.read()
                    .withStreamName("stock")
                    .withInitialPositionInStream(InitialPositionInStream.TRIM_HORIZON))
            .apply(
                MapElements.into(TypeDescriptors.strings())
                    .via(record -> new String(record.getDataAsBytes(), UTF_8)));
    assertThat(Jobs.take(6, read)).containsExactlyInAnyOrder("1", "2", "3", "4", "5", "6");

    List<String> values = new ArrayList<>();
    List<String> marks = new ArrayList<>();
    LogMark mark = null;
    while (values.size() < 6) {
      try (Tap tap = new Tap(kinesis.stream("stock"), mark)) {
        values.addAll(tap.take(1));
        mark = tap.checkpoint();
        marks.add(mark.toString());
      }
    }
    assertThat(values).containsExactlyInAnyOrder("1", "2", "3", "4", "5", "6");
    assertThat(marks).as("a restart inside a packed record").anyMatch(m -> m.contains("WITHIN"));
  }

  private static JdbcIO.DataSourceConfiguration source(Postgres postgres) {
    return JdbcIO.DataSourceConfiguration.create("org.postgresql.Driver", postgres.address())
        .withUsername(Postgres.USER)
        .withPassword(Postgres.PASSWORD);
  }

  private static Pipeline awsPipeline() {
    Pipeline pipeline = Jobs.pipeline("--workers=1");
    AwsOptions options = pipeline.getOptions().as(AwsOptions.class);
    options.setAwsRegion(Region.of(Kinesalite.REGION));
    options.setAwsCredentialsProvider(Kinesalite.credentials());
    options.setEndpoint(Kinesalite.shared().endpoint());
    options.setClientBuilderFactory(Http1.class);
    return pipeline;
  }

  /** A class and not a lambda, so that JdbcIO can infer the coder. */
  private static final class FirstColumn implements JdbcIO.RowMapper<String> {
    @Override
    public String mapRow(ResultSet result) throws SQLException {
      return result.getString(1);
    }
  }

  /** kinesalite does not speak HTTP/2. */
  public static final class Http1 implements ClientBuilderFactory {
    @Override
    public void checkConfiguration(ClientConfiguration configuration, AwsOptions options) {}

    @Override
    public <B extends AwsClientBuilder<B, C>, C> B create(
        B builder, ClientConfiguration configuration, AwsOptions options) {
      if (builder instanceof AwsAsyncClientBuilder<?, ?> async) {
        async.httpClientBuilder(NettyNioAsyncHttpClient.builder().protocol(Protocol.HTTP1_1));
      } else if (builder instanceof AwsSyncClientBuilder<?, ?> sync) {
        sync.httpClientBuilder(UrlConnectionHttpClient.builder());
      }
      return builder
          .region(options.getAwsRegion())
          .credentialsProvider(options.getAwsCredentialsProvider())
          .endpointOverride(options.getEndpoint());
    }
  }
}
