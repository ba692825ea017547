package dev.tidemark.bench.kafka;

import dev.tidemark.bench.workload.Job;
import dev.tidemark.bench.workload.Report;
import dev.tidemark.bench.workload.Settings;
import dev.tidemark.bench.workload.Topics;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.ExecutionException;
import kafka.Kafka;
import kafka.tools.StorageTool;
import org.apache.kafka.common.Uuid;

/** A broker on loopback, with its data in the working directory and the input topic filled. */
public final class Broker {
  private static final String PROPERTIES =
      """
      process.roles=broker,controller
      node.id=1
      controller.quorum.voters=1@127.0.0.1:%2$d
      listeners=PLAINTEXT://127.0.0.1:%1$d,CONTROLLER://127.0.0.1:%2$d
      advertised.listeners=PLAINTEXT://127.0.0.1:%1$d
      controller.listener.names=CONTROLLER
      log.dirs=data
      offsets.topic.replication.factor=1
      offsets.topic.num.partitions=1
      group.initial.rebalance.delay.ms=0
      log.cleaner.enable=false
      """;

  private Broker() {}

  public static void main(String[] arguments) {
    Job.execute(arguments, Broker::run);
  }

  /** Serves until its standard input is closed. */
  private static void run(Settings settings)
      throws IOException, ExecutionException, InterruptedException {
    String file = "broker.properties";
    Files.writeString(
        Path.of(file),
        PROPERTIES.formatted(settings.number("port"), settings.number("controllerPort")));
    StorageTool.execute(
        new String[] {"format", "-t", Uuid.randomUuid().toString(), "-c", file}, System.out);
    // The clients that fill the input wait for the broker to come up.
    new Thread(() -> Kafka.main(new String[] {file}), "broker").start();
    new Topics(settings).fillInput();
    System.out.println(Report.READY);
    System.in.transferTo(OutputStream.nullOutputStream());
  }
}
