package dev.tidemark.connectors.kafka;

import dev.tidemark.connectors.ConnectorException;
import dev.tidemark.connectors.internal.Outage;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ListTopicsOptions;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.InterruptException;
import org.apache.kafka.common.errors.TimeoutException;

/** First contact with a cluster, where a wrong address or setting becomes a clear message. */
final class Cluster implements AutoCloseable {
  private static final String FIRST_CONTACT_MILLIS = "10000";
  private static final int TOPICS_LISTED = 20;

  final Admin admin;
  private final KafkaTopics topics;
  private final Set<String> existing;

  private Cluster(KafkaTopics topics, Admin admin, Set<String> existing) {
    this.topics = topics;
    this.admin = admin;
    this.existing = new TreeSet<>(existing);
  }

  static Cluster connect(KafkaTopics topics) {
    int millis =
        Integer.parseInt(
            topics.settings.getOrDefault("default.api.timeout.ms", FIRST_CONTACT_MILLIS).strip());
    var settings = ClientSettings.admin(topics);
    settings.remove("default.api.timeout.ms");
    Admin admin = null;
    try {
      admin = Admin.create(settings);
      ListTopicsOptions options = new ListTopicsOptions().listInternal(true).timeoutMs(millis);
      return new Cluster(topics, admin, await(admin.listTopics(options).names()));
    } catch (KafkaException e) {
      if (admin != null) {
        admin.close(Duration.ZERO);
      }
      String reason =
          e instanceof TimeoutException
              ? "no answer in %d ms. Check the address, that the broker runs, and whether it needs"
                      .formatted(millis)
                  + " TLS or SASL settings"
              : Outage.reason(e);
      throw new ConnectorException("cannot connect to " + topics.server() + ": " + reason, e);
    }
  }

  void requireTopics() {
    for (String topic : topics.names) {
      if (!existing.contains(topic)) {
        List<String> known =
            existing.stream().filter(name -> !name.startsWith("__")).limit(TOPICS_LISTED).toList();
        throw new ConnectorException(
            "%s has no topic '%s' that this client may read. %s"
                .formatted(
                    topics.server(),
                    topic,
                    known.isEmpty()
                        ? "It has none"
                        : "Its topics include " + String.join(", ", known)));
      }
    }
  }

  /** Waits for a result, and throws the client's own exception if there is none. */
  static <T> T await(Future<T> future) {
    try {
      return future.get();
    } catch (ExecutionException e) {
      throw e.getCause() instanceof KafkaException cause ? cause : new KafkaException(e);
    } catch (InterruptedException e) {
      throw new InterruptException(e);
    }
  }

  @Override
  public void close() {
    admin.close(Duration.ZERO);
  }
}
