package dev.tidemark.it.connectors;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tidemark.connectors.ConnectorException;
import dev.tidemark.connectors.kafka.KafkaTopics;
import dev.tidemark.connectors.log.LogMark;
import dev.tidemark.it.support.KafkaBroker;
import dev.tidemark.it.support.Ports;
import dev.tidemark.it.support.Wait;
import java.net.Socket;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewPartitions;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.Test;

class KafkaSourceIT {
  private final KafkaBroker kafka = KafkaBroker.shared();
  private final String topic = kafka.createTopic("source", 2);
  private final KafkaTopics topics = KafkaTopics.parse(kafka.url(topic));

  @Test
  void aPartitionWithABacklogIsNeverIdle() throws Exception {
    // Each fetch brings only one message of this size, so partition 0 is done long before.
    kafka.send(topic, 0, "1", "100");
    kafka.send(topic, 1, IntStream.range(2, 42).mapToObj(i -> i + " ".repeat(600_000)).toList());

    try (Tap tap = new Tap(topics)) {
      assertThat(tap.takeUntilWatermark(100)).hasSize(42);
    }
  }

  @Test
  void anOpenTransactionIsABacklogAndItsMarkerIsNot() throws Exception {
    try (var producer = kafka.producer(Map.of("transactional.id", topic))) {
      producer.initTransactions();
      producer.beginTransaction();
      producer.send(new ProducerRecord<>(topic, 1, null, "1")).get();
      producer.abortTransaction();
      producer.beginTransaction();
      producer.send(new ProducerRecord<>(topic, 1, null, "2")).get();
      kafka.send(topic, 0, "50");

      try (Tap tap = new Tap(topics)) {
        tap.take(1);
        kafka.send(topic, 0, "100");
        tap.take(2);
        assertThat(tap.reader).hasToString("partition 1 of topic " + topic);
        producer.commitTransaction();
        assertThat(tap.takeUntilWatermark(100)).containsExactly("50", "100", "2");
      }
    }
  }

  @Test
  void resumesMidFetchAndFindsANewPartition() throws Exception {
    kafka.send(topic, 0, "1", "2", "3");
    LogMark mark;
    try (Tap tap = new Tap(topics)) {
      tap.take(2);
      mark = tap.checkpoint();
    }

    try (Tap tap = new Tap(topics, mark);
        Admin admin = kafka.admin()) {
      admin.createPartitions(Map.of(topic, NewPartitions.increaseTo(3))).all().get();
      kafka.send(topic, 2, "4");
      assertThat(tap.take(2)).containsExactlyInAnyOrder("3", "4");
    }
  }

  @Test
  void startingAtTheEndIsRememberedBeforeAnyMessage() throws Exception {
    KafkaTopics latest = topics.withSettings(Map.of("auto.offset.reset", "latest"));
    kafka.send(topic, 0, "1");
    LogMark mark;
    try (Tap tap = new Tap(latest)) {
      mark = tap.checkpoint();
    }
    kafka.send(topic, 0, "2");

    try (Tap tap = new Tap(latest, mark)) {
      assertThat(tap.take(1)).containsExactly("2");
    }
  }

  @Test
  void aConsumerGroupFollowsTheCheckpoints() throws Exception {
    KafkaTopics grouped = topics.withSettings(Map.of("group.id", topic));
    kafka.send(topic, 0, "1", "2");
    try (Tap tap = new Tap(grouped);
        Admin admin = kafka.admin()) {
      tap.take(1);
      tap.checkpoint();
      Wait.until(
          "the commit",
          () ->
              !admin
                  .listConsumerGroupOffsets(topic)
                  .partitionsToOffsetAndMetadata()
                  .get()
                  .isEmpty());
    }

    try (Tap tap = new Tap(grouped)) {
      assertThat(tap.take(1)).containsExactly("2");
    }
  }

  @Test
  void messagesDeletedUnreadStopTheJobUnlessTheUserSaysOtherwise() throws Exception {
    LogMark mark;
    try (Tap tap = new Tap(topics)) {
      mark = tap.checkpoint();
    }
    kafka.send(topic, 0, "1", "2");
    try (Admin admin = kafka.admin()) {
      var first = Map.of(new TopicPartition(topic, 0), RecordsToDelete.beforeOffset(1));
      admin.deleteRecords(first).all().get();
    }

    assertThatThrownBy(() -> first(topics, mark))
        .hasMessageContaining("no longer has offset 0 of partition 0 of topic " + topic);
    assertThat(first(topics.withSettings(Map.of("auto.offset.reset", "earliest")), mark))
        .isEqualTo("2");
  }

  @Test
  void readsOverTlsWithSasl() throws Exception {
    kafka.send(topic, 0, "1");

    assertThat(first(secure(KafkaBroker.PASSWORD), null)).isEqualTo("1");
    assertThatThrownBy(() -> first(secure("wrong-s3cret"), null))
        .isInstanceOf(ConnectorException.class)
        .hasMessageContaining("Invalid username or password")
        .hasMessageNotContaining("s3cret");
  }

  @Test
  void anUnknownTopicIsNamed() {
    assertThatThrownBy(() -> first(KafkaTopics.parse(kafka.url("misspelt")), null))
        .isInstanceOf(ConnectorException.class)
        .hasMessageContaining("has no topic 'misspelt'")
        .hasMessageContaining("Its topics include");
  }

  @Test
  void anUnreachableBrokerIsNamed() throws Exception {
    try (Socket refusing = Ports.refusing()) {
      String server = Ports.HOST + ":" + refusing.getLocalPort();
      KafkaTopics unreachable =
          KafkaTopics.of(server, List.of("t"))
              .withSettings(Map.of("default.api.timeout.ms", "300"));

      assertThatThrownBy(() -> first(unreachable, null))
          .isInstanceOf(ConnectorException.class)
          .hasMessageStartingWith("cannot connect to Kafka at " + server + ": no answer");
    }
  }

  private KafkaTopics secure(String password) {
    return KafkaTopics.of(kafka.secureBootstrap(), List.of(topic))
        .withSettings(
            Map.of(
                "sasl.username",
                KafkaBroker.USER,
                "sasl.password",
                password,
                "ssl.truststore.location",
                kafka.trustStore().toString(),
                "ssl.truststore.password",
                KafkaBroker.PASSWORD));
  }

  private static String first(KafkaTopics topics, LogMark from) throws Exception {
    try (Tap tap = new Tap(topics, from)) {
      return tap.take(1).get(0);
    }
  }
}
