package dev.tidemark.connectors.kinesis;

import dev.tidemark.connectors.log.Cursor;
import dev.tidemark.connectors.log.Log;
import java.net.URI;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A Kinesis stream. Whatever is not set here comes from AWS's usual variables and profiles. */
public final class KinesisStream implements Log {
  private static final long serialVersionUID = 1L;

  private static final Pattern NAME = Pattern.compile("[a-zA-Z0-9_.-]{1,128}");

  // Not final so that each with-method can set one field of a copy.
  final String stream;
  @Nullable String region;
  @Nullable URI endpoint;
  @Nullable String accessKey;
  @Nullable String secretKey;
  boolean latest;

  private KinesisStream(String stream) {
    this.stream = stream;
  }

  public static KinesisStream of(String name) {
    if (!NAME.matcher(name).matches()) {
      throw new IllegalArgumentException(
          "a Kinesis stream's name has only letters, digits, '.', '_' and '-'");
    }
    return new KinesisStream(name);
  }

  public KinesisStream withRegion(String region) {
    if (region.isBlank()) {
      throw new IllegalArgumentException("a Kinesis region is a name such as us-east-1");
    }
    KinesisStream copy = copy();
    copy.region = region;
    return copy;
  }

  public KinesisStream withEndpoint(URI endpoint) {
    if (endpoint.getHost() == null || endpoint.getUserInfo() != null) {
      throw new IllegalArgumentException("a Kinesis endpoint is written http://host:port");
    }
    KinesisStream copy = copy();
    copy.endpoint = endpoint;
    return copy;
  }

  public KinesisStream withCredentials(String accessKey, String secretKey) {
    KinesisStream copy = copy();
    copy.accessKey = accessKey;
    copy.secretKey = secretKey;
    return copy;
  }

  /** Starts a new job at the present, and not at the oldest message. */
  public KinesisStream fromLatest() {
    KinesisStream copy = copy();
    copy.latest = true;
    return copy;
  }

  private KinesisStream copy() {
    KinesisStream copy = new KinesisStream(stream);
    copy.region = region;
    copy.endpoint = endpoint;
    copy.accessKey = accessKey;
    copy.secretKey = secretKey;
    copy.latest = latest;
    return copy;
  }

  @Override
  public String name() {
    return "Kinesis stream " + stream;
  }

  @Override
  public Cursor open(Map<String, String> positions) {
    return KinesisCursor.open(this, positions);
  }

  @Override
  public String toString() {
    return name() + (endpoint != null ? " at " + endpoint : region != null ? " in " + region : "");
  }
}
