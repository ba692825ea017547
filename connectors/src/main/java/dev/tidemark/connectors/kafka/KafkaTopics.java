package dev.tidemark.connectors.kafka;

import dev.tidemark.connectors.log.Cursor;
import dev.tidemark.connectors.log.Log;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Topics of one Kafka cluster, and the client settings that reach it. */
public final class KafkaTopics implements Log {
  private static final long serialVersionUID = 1L;
  private static final Pattern URL = Pattern.compile("kafka://([^/?]+)/([^/?]+)");
  private static final Pattern TOPIC = Pattern.compile("[a-zA-Z0-9._-]{1,249}");
  private static final Pattern SERVER = Pattern.compile("\\s*\\S+:\\d{1,5}\\s*");

  final String servers;
  final List<String> names;
  final Map<String, String> settings;

  private KafkaTopics(String servers, List<String> names, Map<String, String> settings) {
    this.servers = servers;
    this.names = names;
    this.settings = Map.copyOf(settings);
  }

  /** Topics on the cluster that has these brokers, written {@code host:port,host:port}. */
  public static KafkaTopics of(String bootstrapServers, List<String> topics) {
    refuseCredentials(bootstrapServers);
    if (!List.of(bootstrapServers.split(",", -1)).stream().allMatch(SERVER.asMatchPredicate())) {
      throw new IllegalArgumentException(
          "a Kafka broker is written host:port, as in localhost:9092, not '%s'"
              .formatted(bootstrapServers));
    }
    if (topics.isEmpty()) {
      throw new IllegalArgumentException("name at least one Kafka topic");
    }
    for (String topic : topics) {
      if (!TOPIC.matcher(topic).matches()) {
        throw new IllegalArgumentException(
            "'%s' is no Kafka topic name: those have letters, digits, '.', '_' and '-'"
                .formatted(topic));
      }
    }
    return new KafkaTopics(
        bootstrapServers, topics.stream().distinct().sorted().toList(), Map.of());
  }

  /** Reads {@code kafka://host:port/topic}. Brokers and topics may each be a list with commas. */
  public static KafkaTopics parse(String url) {
    refuseCredentials(url);
    Matcher parts = URL.matcher(url);
    if (!parts.matches()) {
      throw new IllegalArgumentException(
          "a Kafka address is written kafka://host:port/topic, with client settings apart from it");
    }
    return of(parts.group(1), List.of(parts.group(2).split(",", -1)));
  }

  /**
   * Adds settings of Kafka's clients, such as those for TLS and SASL. {@code sasl.username} and
   * {@code sasl.password} may stand in for {@code sasl.jaas.config}.
   */
  public KafkaTopics withSettings(Map<String, String> clientSettings) {
    Map<String, String> all = new HashMap<>(settings);
    all.putAll(clientSettings);
    return new KafkaTopics(servers, names, all);
  }

  @Override
  public String name() {
    return (names.size() == 1 ? "Kafka topic " : "Kafka topics ") + String.join(", ", names);
  }

  @Override
  public Cursor open(Map<String, String> positions) {
    return KafkaCursor.open(this, positions);
  }

  /** The cluster, as messages name it. */
  String server() {
    return "Kafka at " + servers;
  }

  @Override
  public String toString() {
    return "kafka://" + servers + "/" + String.join(",", names);
  }

  private static void refuseCredentials(String address) {
    if (address.contains("@")) {
      throw new IllegalArgumentException(
          "a Kafka address takes no user or password: use the client settings sasl.username and"
              + " sasl.password");
    }
  }
}
