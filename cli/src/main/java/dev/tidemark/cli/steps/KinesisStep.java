package dev.tidemark.cli.steps;

import dev.tidemark.cli.job.Setting;
import dev.tidemark.connectors.kinesis.KinesisStream;
import java.net.URI;
import java.util.Map;

/** ReadFromKinesis. */
final class KinesisStep {
  private KinesisStep() {}

  static Outputs read(Step step) {
    Setting config =
        step.config()
            .allow(
                LogSources.keysWith(
                    "stream", "region", "endpoint", "start", "access_key", "secret_key"));
    KinesisStream stream = config.get("stream").parse(KinesisStream::of);
    stream = config.find("region").map(Setting::text).map(stream::withRegion).orElse(stream);
    stream =
        config
            .find("endpoint")
            .map(url -> url.parse(URI::create))
            .map(stream::withEndpoint)
            .orElse(stream);
    if (config.find("access_key").isPresent() || config.find("secret_key").isPresent()) {
      stream =
          stream.withCredentials(config.get("access_key").text(), config.get("secret_key").text());
    }
    boolean latest =
        config
            .find("start")
            .map(start -> start.choice("start", Map.of("earliest", false, "latest", true)))
            .orElse(false);
    return LogSources.read(step, latest ? stream.fromLatest() : stream);
  }
}
