package dev.tidemark.bench.harness;

import static dev.tidemark.bench.harness.Engine.KAFKA_STREAMS;
import static dev.tidemark.bench.harness.Engine.SPARK;
import static dev.tidemark.bench.harness.Engine.TIDEMARK;
import static dev.tidemark.bench.harness.Target.atLeast;

import java.util.List;

/** The DStream API and the Kafka connector, each beside the engine that its users come from. */
record ApiRows(Scale scale) {
  List<Suite> suites() {
    return List.of(
        dstream("dstream-count", "DStream word count", "batch"),
        dstream("dstream-window", "DStream counts over 5 batches", "window"),
        dstream("dstream-state", "DStream `updateStateByKey`", "state"),
        kafka());
  }

  private Suite dstream(String id, String work, String counts) {
    long words = scale.millions(20);
    Trial trial =
        Trial.of(
            TIDEMARK.running("libraries", "libraries.DStreamJobs"),
            "job=dstream batches=8 words=" + words + " counts=" + counts);
    return Suite.of(
        Row.of(id, work + ", " + Numbers.compact(words) + " words", trial, Figure.RUNNING)
            .beside(SPARK, atLeast(3)));
  }

  private Suite kafka() {
    long events = scale.millions(4);
    KafkaServer server = KafkaServer.holding(events);
    Trial trial =
        Trial.of(
                TIDEMARK.running("libraries", "libraries.KafkaJob"),
                "window=fixed:10000 " + server.settings())
            .needing(server);
    return Suite.of(
        Row.of("kafka", StreamRows.sized("Kafka to fixed windows to Kafka", events), trial)
            .beside(KAFKA_STREAMS, atLeast(2)));
  }
}
