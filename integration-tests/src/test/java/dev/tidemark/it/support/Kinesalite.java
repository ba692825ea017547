package dev.tidemark.it.support;

import dev.tidemark.connectors.kinesis.KinesisStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.core.SdkBytes;
import software.amazon.awssdk.http.urlconnection.UrlConnectionHttpClient;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.kinesis.KinesisClient;
import software.amazon.awssdk.services.kinesis.model.StreamStatus;

/** kinesalite, a stand-in that speaks Kinesis's protocol, on loopback. */
public final class Kinesalite {
  public static final String REGION = "us-east-1";
  public static final String ACCESS_KEY = "tester";
  public static final String SECRET_KEY = "kinesis-s3cret";

  private static Kinesalite shared;

  private final int port = Ports.free();
  private final KinesisClient client;

  private Kinesalite() throws IOException {
    Path directory = Files.createDirectories(Project.target().resolve("servers/kinesalite"));
    if (!Files.exists(directory.resolve("package.json"))) {
      Files.copy(Project.serverFile("kinesalite/package.json"), directory.resolve("package.json"));
    }
    Child.run(
        "kinesalite-install",
        directory,
        List.of("npm", "install", "--ignore-scripts", "--no-audit", "--no-fund"));
    String script =
        "require('kinesalite')({createStreamMs: 0, updateStreamMs: 0, shardLimit: 100})"
            + ".listen(%d, '%s', () => console.log('ready'))".formatted(port, Ports.HOST);
    Child process = Child.start("kinesalite", directory, List.of("node", "-e", script));
    process.await("kinesalite started", () -> process.stdout().contains("ready"));
    // kinesalite's CBOR differs from the real service's in how it writes times.
    System.setProperty("aws.cborEnabled", "false");
    client =
        KinesisClient.builder()
            .httpClientBuilder(UrlConnectionHttpClient.builder())
            .endpointOverride(endpoint())
            .region(Region.of(REGION))
            .credentialsProvider(credentials())
            .build();
  }

  /** The running server that all tests share. It ends with this JVM. */
  public static synchronized Kinesalite shared() {
    if (shared == null) {
      try {
        shared = new Kinesalite();
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    return shared;
  }

  public static StaticCredentialsProvider credentials() {
    return StaticCredentialsProvider.create(AwsBasicCredentials.create(ACCESS_KEY, SECRET_KEY));
  }

  public URI endpoint() {
    return URI.create("http://" + Ports.HOST + ":" + port);
  }

  /** The variables that point a process's AWS client at this server, and at nothing else. */
  public Map<String, String> environment() {
    return Map.of(
        "AWS_ENDPOINT_URL", endpoint().toString(),
        "AWS_REGION", REGION,
        "AWS_ACCESS_KEY_ID", ACCESS_KEY,
        "AWS_SECRET_ACCESS_KEY", SECRET_KEY,
        "CBOR_ENABLED", "false");
  }

  public KinesisClient client() {
    return client;
  }

  public void createStream(String stream, int shards) {
    client.createStream(request -> request.streamName(stream).shardCount(shards));
    awaitActive(stream);
  }

  public void awaitActive(String stream) {
    Wait.until(
        "stream " + stream + " is active",
        () ->
            client.describeStream(r -> r.streamName(stream)).streamDescription().streamStatus()
                == StreamStatus.ACTIVE);
  }

  public void send(String stream, String key, String value) {
    client.putRecord(
        r -> r.streamName(stream).partitionKey(key).data(SdkBytes.fromUtf8String(value)));
  }

  public KinesisStream stream(String name) {
    return KinesisStream.of(name)
        .withRegion(REGION)
        .withEndpoint(endpoint())
        .withCredentials(ACCESS_KEY, SECRET_KEY);
  }
}
