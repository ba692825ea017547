package dev.tidemark.bench.harness;

import dev.tidemark.bench.workload.Report;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.List;

/**
 * A broker in a process of its own, whose input topic is full before any job starts.
 *
 * @param settings the events and the ports, for the broker and the jobs alike
 */
record KafkaServer(String settings) implements Fixture {
  static KafkaServer holding(long events) {
    try (ServerSocket broker = freePort();
        ServerSocket controller = freePort()) {
      return new KafkaServer(
          "events=%d port=%d controllerPort=%d"
              .formatted(events, broker.getLocalPort(), controller.getLocalPort()));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public Closeable open() throws IOException {
    Scratch data = new Scratch();
    Process broker =
        new Commands(List.of())
            .process(Trial.of(Engine.KAFKA_STREAMS.running("kafka", "kafka.Broker"), settings))
            .directory(data.path().toFile())
            .redirectError(ProcessBuilder.Redirect.INHERIT)
            .start();
    Closeable stop =
        () -> {
          broker.destroyForcibly().onExit().join();
          data.close();
        };
    if (broker.inputReader().lines().noneMatch(Report.READY::equals)) {
      stop.close();
      throw new IOException("The Kafka broker did not start");
    }
    return stop;
  }

  private static ServerSocket freePort() throws IOException {
    return new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
  }
}
