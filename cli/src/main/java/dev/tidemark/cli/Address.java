package dev.tidemark.cli;

import dev.tidemark.cli.classpath.ClassPath;
import dev.tidemark.cli.classpath.OptionalPart;
import dev.tidemark.cli.job.Mapping;
import dev.tidemark.cli.job.Mistake;
import dev.tidemark.cli.job.Setting;
import dev.tidemark.connectors.jdbc.Database;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Takes the address of a server apart into the keys of a step. */
final class Address {
  /** Any other key of a Kinesis address may be a credential. */
  private static final List<String> KINESIS_PLAIN = List.of("region", "endpoint", "start");

  private Address() {}

  static boolean isOne(String text) {
    return text.matches("(?s)[a-z][a-z0-9]+://.*");
  }

  /** Fills in the config of a source, and returns its type. */
  static String source(String address, Mapping config, @Nullable String kafkaConfig) {
    String scheme = address.substring(0, address.indexOf(':'));
    switch (scheme) {
      case "tcp" -> {
        Matcher parts = parts(address, "tcp://\\[?(.+?)]?:(\\d{1,5})/?", "tcp://HOST:PORT");
        config
            .put("host", address, parts.group(1))
            .put("port", address, Integer.valueOf(parts.group(2)));
        return "ReadFromSocket";
      }
      case "kafka" -> {
        kafka(address, config, kafkaConfig);
        return "ReadFromKafka";
      }
      case "kinesis" -> {
        Matcher parts =
            parts(
                address,
                "kinesis://([^?/]+)(?:\\?(\\w+=[^&]+(?:&\\w+=[^&]+)*))?",
                "kinesis://STREAM[?region=R&endpoint=URL&start=latest]");
        config.put("stream", "kinesis://", parts.group(1));
        for (String pair : parts.group(2) == null ? new String[0] : parts.group(2).split("&", -1)) {
          String[] setting = pair.split("=", 2);
          String value = URLDecoder.decode(setting[1], StandardCharsets.UTF_8);
          String variable = "${KINESIS_" + setting[0].toUpperCase(Locale.ROOT) + "}";
          String shown = KINESIS_PLAIN.contains(setting[0]) ? value : variable;
          config.put(setting[0], Setting.secret("kinesis://", value, shown));
        }
        return "ReadFromKinesis";
      }
      default ->
          throw new Mistake(
              Mistake.unknown("kind of source", scheme, List.of("tcp", "kafka", "kinesis")));
    }
  }

  static void kafka(String address, Mapping config, @Nullable String configFile) {
    Matcher parts = parts(address, "kafka://([^/@]+)/([^/?]+)", "kafka://HOST:PORT/TOPIC");
    config
        .put("bootstrap_servers", address, parts.group(1))
        .put("topic", address, List.of(parts.group(2).split(",", -1)))
        .put("config_file", "--kafka-config", configFile);
  }

  /** A database's URL, which is printed with variables in place of its passwords. */
  static Setting database(String url) {
    ClassPath.require(List.of(OptionalPart.JDBC));
    try {
      return Setting.secret("--output", url, Database.masked(url, "${DATABASE_PASSWORD}"));
    } catch (IllegalArgumentException e) {
      throw new Mistake("--output: " + e.getMessage(), e);
    }
  }

  private static Matcher parts(String address, String pattern, String form) {
    Matcher parts = Pattern.compile(pattern).matcher(address);
    if (!parts.matches()) {
      throw new Mistake("write the address as " + form);
    }
    return parts;
  }
}
