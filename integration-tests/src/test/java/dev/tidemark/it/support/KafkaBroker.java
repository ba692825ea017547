package dev.tidemark.it.support;

import static java.nio.file.StandardOpenOption.APPEND;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;

/** A real Kafka broker on loopback, with a plain listener and one that needs TLS and SASL. */
public final class KafkaBroker {
  public static final String USER = "alice";
  public static final String PASSWORD = "kafka-s3cret";

  private static KafkaBroker shared;

  private final AtomicInteger topics = new AtomicInteger();
  private final String plain = Ports.HOST + ":" + Ports.free();
  private final String secure = Ports.HOST + ":" + Ports.free();
  private final Path directory = Project.serverDirectory("kafka");
  private final String classPath = install();
  private Child process;

  private KafkaBroker() throws IOException {
    String controller = Ports.HOST + ":" + Ports.free();
    Path settings = directory.resolve("broker.properties");
    Files.copy(Project.serverFile("kafka/broker.properties"), settings);
    Files.write(
        settings,
        List.of(
            "controller.quorum.voters=1@" + controller,
            "listeners=PLAINTEXT://%s,SECURE://%s,CONTROLLER://%s"
                .formatted(plain, secure, controller),
            "advertised.listeners=PLAINTEXT://%s,SECURE://%s".formatted(plain, secure),
            "ssl.keystore.password=" + PASSWORD,
            "listener.name.secure.plain.sasl.jaas.config="
                + "org.apache.kafka.common.security.plain.PlainLoginModule required "
                + "user_%s=\"%s\";".formatted(USER, PASSWORD)),
        APPEND);
    createCertificate();
    String cluster = "--cluster-id=" + Uuid.randomUuid();
    Child.run(
        "kafka-format",
        directory,
        java("kafka.tools.StorageTool", "format", cluster, "-c", "broker.properties"));
  }

  /** The running broker that all tests share. It ends with this JVM. */
  public static synchronized KafkaBroker shared() {
    if (shared == null) {
      try {
        shared = new KafkaBroker();
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    shared.start();
    return shared;
  }

  public String bootstrap() {
    return plain;
  }

  public String secureBootstrap() {
    return secure;
  }

  /** A PKCS12 store, under {@link #PASSWORD}, that makes a client trust the secure listener. */
  public Path trustStore() {
    return directory.resolve("broker.p12");
  }

  public String url(String topic) {
    return "kafka://" + plain + "/" + topic;
  }

  /** Starts the broker unless it is running. */
  public void start() {
    if (process == null || !process.isAlive()) {
      process = Child.start("kafka", directory, java("kafka.Kafka", "broker.properties"));
      process.await("the broker started", () -> process.stderr().contains("Kafka Server started"));
    }
  }

  public void stop() {
    process.terminate();
  }

  public void restart() {
    stop();
    start();
  }

  public Admin admin() {
    return Admin.create(Map.of("bootstrap.servers", plain));
  }

  /** Creates a topic whose name begins with the prefix, and returns the name. */
  public String createTopic(String prefix, int partitions) {
    String topic = prefix + "-" + topics.incrementAndGet();
    try (Admin admin = admin()) {
      join(admin.createTopics(List.of(new NewTopic(topic, partitions, (short) 1))).all());
    }
    // Reading waits until each partition has its leader.
    read(topic);
    return topic;
  }

  public void send(String topic, int partition, String... values) {
    send(topic, partition, List.of(values));
  }

  public void send(String topic, int partition, List<String> values) {
    send(
        values.stream()
            .map(value -> new ProducerRecord<String, String>(topic, partition, null, value))
            .toList());
  }

  public void send(List<ProducerRecord<String, String>> records) {
    try (var producer = producer(Map.of())) {
      records.stream().map(producer::send).toList().forEach(KafkaBroker::join);
    }
  }

  public KafkaProducer<String, String> producer(Map<String, Object> settings) {
    Map<String, Object> all = new HashMap<>(settings);
    all.put("bootstrap.servers", plain);
    // A broker that is starting may refuse a first batch, take the second, and then stall on the
    // gap.
    all.put("max.in.flight.requests.per.connection", 1);
    return new KafkaProducer<>(all, new StringSerializer(), new StringSerializer());
  }

  /** The committed records of a topic, partition by partition in order. */
  public List<ConsumerRecord<String, String>> read(String topic) {
    Map<String, Object> settings =
        Map.of(
            "bootstrap.servers",
            plain,
            "isolation.level",
            "read_committed",
            "auto.offset.reset",
            "earliest",
            "fetch.max.wait.ms",
            10);
    try (var consumer =
        new KafkaConsumer<>(settings, new StringDeserializer(), new StringDeserializer())) {
      Wait.until("topic " + topic + " exists", () -> !consumer.partitionsFor(topic).isEmpty());
      List<TopicPartition> partitions =
          consumer.partitionsFor(topic).stream()
              .map(partition -> new TopicPartition(topic, partition.partition()))
              .toList();
      consumer.assign(partitions);
      List<ConsumerRecord<String, String>> records = new ArrayList<>();
      consumer
          .endOffsets(partitions)
          .forEach(
              (partition, end) -> {
                while (consumer.position(partition) < end) {
                  consumer.poll(Duration.ofMillis(50)).forEach(records::add);
                }
              });
      return records;
    }
  }

  public List<String> values(String topic) {
    return read(topic).stream().map(ConsumerRecord::value).toList();
  }

  private String install() throws IOException {
    Path file = directory.resolve("classpath");
    String pom = Project.serverFile("kafka/pom.xml").toString();
    Child.run(
        "kafka-install",
        directory,
        List.of(
            "mvn",
            "-B",
            "-q",
            "-f",
            pom,
            "dependency:build-classpath",
            "-Dmdep.outputFile=" + file));
    return Files.readString(file);
  }

  private void createCertificate() {
    String options =
        "-genkeypair -keyalg EC -dname CN=broker -ext san=ip:%s -keystore broker.p12 -storepass %s"
            .formatted(Ports.HOST, PASSWORD);
    List<String> command = new ArrayList<>(List.of(options.split(" ")));
    command.add(0, Project.jdk("keytool"));
    Child.run("keytool", directory, command);
  }

  private List<String> java(String... arguments) {
    List<String> command = new ArrayList<>();
    command.add(Project.jdk("java"));
    command.addAll(List.of("-Xmx512m", "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"));
    command.addAll(List.of("-cp", classPath));
    command.addAll(List.of(arguments));
    return command;
  }

  private static void join(Future<?> future) {
    try {
      future.get();
    } catch (ExecutionException | InterruptedException e) {
      throw new AssertionError(e);
    }
  }
}
