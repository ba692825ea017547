package dev.tidemark.cli.steps;

import dev.tidemark.cli.expression.Types;
import dev.tidemark.cli.expression.Values;
import dev.tidemark.cli.job.Setting;
import dev.tidemark.connectors.kafka.KafkaTopics;
import dev.tidemark.connectors.kafka.KafkaWrite;
import java.io.IOException;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.apache.beam.sdk.coders.ByteArrayCoder;
import org.apache.beam.sdk.coders.KvCoder;
import org.apache.beam.sdk.coders.NullableCoder;
import org.apache.beam.sdk.schemas.Schema.FieldType;
import org.apache.beam.sdk.transforms.MapElements;
import org.apache.beam.sdk.transforms.SimpleFunction;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.Row;
import org.jspecify.annotations.Nullable;

/** ReadFromKafka and WriteToKafka. */
final class KafkaSteps {
  private KafkaSteps() {}

  static Outputs read(Step step) {
    Setting config =
        step.config()
            .allow(
                LogSources.keysWith(
                    "bootstrap_servers",
                    "topic",
                    "consumer_config",
                    "config_file",
                    "auto_offset_reset_config"));
    return LogSources.read(step, topics(config, "consumer_config"));
  }

  static Outputs write(Step step) {
    Setting config =
        step.config()
            .allow(
                "bootstrap_servers",
                "topic",
                "format",
                "key",
                "producer_config_updates",
                "config_file");
    KafkaTopics topic = topics(config, "producer_config_updates");
    boolean exactly = step.plan().surroundings().checkpoints();
    boolean json =
        config
            .find("format")
            .map(name -> name.choice("format", Map.of("json", true, "raw", false)))
            .orElse(true);
    if (json) {
      var write =
          KafkaWrite.rows(
              topic, TextSinks.identity(step), step.plan().descriptionOf(step.input()).zone());
      step.input().apply("Write", exactly ? write : write.atLeastOnce());
    } else if (config.find("key").isPresent()) {
      throw config.get("key").mistake("a raw message has no key");
    } else if (step.schema().getFieldCount() == 1) {
      var write = KafkaWrite.bytes(topic);
      NullableCoder<byte[]> bytes = NullableCoder.of(ByteArrayCoder.of());
      step.input()
          .apply("Messages", MapElements.via(new Payload()))
          .setCoder(KvCoder.of(bytes, bytes))
          .apply("Write", exactly ? write : write.atLeastOnce());
    } else {
      throw config
          .get("format")
          .mistake("a raw message is one column, not " + Types.describe(step.schema()));
    }
    step.plan().addSink();
    return Outputs.NONE;
  }

  private static KafkaTopics topics(Setting config, String settingsKey) {
    Map<String, String> settings = new HashMap<>();
    config
        .find("config_file")
        .ifPresent(
            file -> properties(file).forEach((k, v) -> settings.put(k.toString(), v.toString())));
    config
        .find(settingsKey)
        .ifPresent(
            given -> given.entries().forEach((key, value) -> settings.put(key, value.text())));
    config
        .find("auto_offset_reset_config")
        .ifPresent(start -> settings.put("auto.offset.reset", start.text()));
    List<String> topics = config.get("topic").texts();
    String servers = String.join(",", config.get("bootstrap_servers").texts());
    return config.blame(() -> KafkaTopics.of(servers, topics).withSettings(settings));
  }

  private static Properties properties(Setting file) {
    try (Reader text = Files.newBufferedReader(file.parse(Path::of))) {
      Properties properties = new Properties();
      properties.load(text);
      return properties;
    } catch (IOException e) {
      throw file.mistake("cannot read " + file.text() + " as a properties file");
    }
  }

  private static final class Payload
      extends SimpleFunction<Row, KV<byte @Nullable [], byte @Nullable []>> {
    @Override
    public KV<byte @Nullable [], byte @Nullable []> apply(Row row) {
      return KV.of(null, (byte[]) Values.convert(row.getValue(0), FieldType.BYTES));
    }
  }
}
