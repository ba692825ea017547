package dev.tidemark.connectors.kafka;

import dev.tidemark.connectors.ConnectorException;
import java.util.HashMap;
import java.util.Map;
import org.apache.kafka.common.config.types.Password;
import org.apache.kafka.common.security.JaasContext;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.jspecify.annotations.Nullable;

/** The settings of each kind of client: our defaults, then the user's, then what we depend on. */
final class ClientSettings {
  private static final String JAAS = "sasl.jaas.config";

  private ClientSettings() {}

  static Map<String, Object> admin(KafkaTopics topics) {
    Map<String, Object> all = new HashMap<>(topics.settings);
    all.put("bootstrap.servers", topics.servers);
    all.putIfAbsent("enable.metrics.push", "false");
    all.putIfAbsent("reconnect.backoff.max.ms", "500");
    Object user = all.remove("sasl.username");
    Object password = all.remove("sasl.password");
    if (user != null && password != null) {
      all.putIfAbsent("sasl.mechanism", "PLAIN");
      all.putIfAbsent("security.protocol", "SASL_SSL");
      all.putIfAbsent(JAAS, login(all.get("sasl.mechanism"), user, password));
    } else if (user != null || password != null) {
      throw new ConnectorException("set both sasl.username and sasl.password, or neither");
    }
    checkLogin(all.get(JAAS));
    return all;
  }

  static Map<String, Object> consumer(KafkaTopics topics) {
    Map<String, Object> all = admin(topics);
    all.putIfAbsent("isolation.level", "read_committed");
    all.putIfAbsent("max.poll.records", "10000");
    all.putIfAbsent("receive.buffer.bytes", "-1");
    // Closing and seeking wait behind a fetch.
    all.putIfAbsent("fetch.max.wait.ms", "100");
    // New partitions are found this soon.
    all.putIfAbsent("metadata.max.age.ms", "2000");
    // Messages that were deleted unread stop the job, unless the user says where to go on.
    all.putIfAbsent("auto.offset.reset", "none");
    all.put("allow.auto.create.topics", "false");
    all.put("enable.auto.commit", "false");
    all.put("key.deserializer", ByteArrayDeserializer.class);
    all.put("value.deserializer", ByteArrayDeserializer.class);
    return all;
  }

  static Map<String, Object> producer(KafkaTopics topics, @Nullable String transactionalId) {
    Map<String, Object> all = admin(topics);
    all.putIfAbsent("batch.size", "262144");
    all.putIfAbsent("linger.ms", "5");
    // A broker that is starting may refuse a first batch, take the second, and then stall on the
    // gap.
    all.putIfAbsent("max.in.flight.requests.per.connection", "1");
    // Short enough that a lost broker is reported soon. The sink then tries again.
    all.putIfAbsent("max.block.ms", "15000");
    if (all.putIfAbsent("request.timeout.ms", "10000") == null) {
      all.putIfAbsent("delivery.timeout.ms", "15000");
    }
    all.compute("transactional.id", (setting, prefix) -> transactionalId);
    all.put("key.serializer", ByteArraySerializer.class);
    all.put("value.serializer", ByteArraySerializer.class);
    return all;
  }

  private static String login(@Nullable Object mechanism, Object user, Object password) {
    boolean scram = String.valueOf(mechanism).startsWith("SCRAM");
    return "org.apache.kafka.common.security.%s required username=%s password=%s;"
        .formatted(
            scram ? "scram.ScramLoginModule" : "plain.PlainLoginModule",
            quote(user),
            quote(password));
  }

  private static String quote(Object text) {
    return '"' + text.toString().replace("\\", "\\\\").replace("\"", "\\\"") + '"';
  }

  /** Kafka's own complaint quotes the text where parsing stopped, which may be the password. */
  @SuppressWarnings("UnusedException")
  private static void checkLogin(@Nullable Object login) {
    // A reference to a config provider is resolved later, by the client.
    if (login == null || login.toString().startsWith("${")) {
      return;
    }
    try {
      JaasContext.loadClientContext(Map.of(JAAS, new Password(login.toString())));
    } catch (RuntimeException e) {
      throw new ConnectorException(
          JAAS + " is not valid. Its form is: MODULE required username=\"...\" password=\"...\";");
    }
  }
}
