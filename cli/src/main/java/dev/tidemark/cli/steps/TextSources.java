package dev.tidemark.cli.steps;

import dev.tidemark.cli.job.Setting;
import dev.tidemark.cli.steps.Surroundings.Engine;
import dev.tidemark.io.parse.InputFormat;
import dev.tidemark.io.source.RowSource;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.apache.beam.sdk.io.FileSystems;
import org.apache.beam.sdk.io.TextIO;
import org.apache.beam.sdk.io.fs.EmptyMatchTreatment;
import org.apache.beam.sdk.schemas.Schema;
import org.apache.beam.sdk.transforms.MapElements;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.Row;
import org.apache.beam.sdk.values.TypeDescriptors;
import org.jspecify.annotations.Nullable;

/** Sources that read files, standard input or a socket. */
final class TextSources {
  private TextSources() {}

  static PCollection<Row> files(Step step, @Nullable InputFormat format) {
    Setting config =
        step.config().allow(Formats.keysWith("path", "follow", "batch_rows", "rejects"));
    List<String> paths = config.get("path").items().stream().map(step.plan()::reads).toList();
    RowSource source = RowSource.files(paths, Formats.of(step, format));
    return read(step, config.isOn("follow") ? source.follow() : source);
  }

  static PCollection<Row> stdin(Step step) {
    Setting config = step.config().allow(Formats.keysWith("batch_rows", "rejects"));
    if (step.plan().surroundings().engine() == Engine.CLUSTER) {
      throw config.mistake("a cluster cannot read this command's standard input");
    }
    return read(step, RowSource.stdin(Formats.of(step, null)));
  }

  static PCollection<Row> socket(Step step) {
    Setting config = step.config().allow(Formats.keysWith("host", "port", "batch_rows", "rejects"));
    int port = config.get("port").count();
    if (port > 65_535) {
      throw config.get("port").mistake("a port is at most 65535");
    }
    return read(step, RowSource.socket(config.get("host").text(), port, Formats.of(step, null)));
  }

  /** Each line as a row with the one column "line". */
  static PCollection<Row> lines(Step step) {
    Setting path = step.config().allow("path").get("path");
    String pattern = step.plan().reads(path);
    try {
      FileSystems.match(pattern, EmptyMatchTreatment.DISALLOW).metadata();
    } catch (IOException e) {
      throw path.mistake("no file matches " + path.text());
    }
    step.plan().addSource(-1, false, false);
    Schema schema = Schema.builder().addStringField("line").build();
    return step.begin()
        .apply("Lines", TextIO.read().from(pattern))
        .apply(
            "Rows",
            MapElements.into(TypeDescriptors.rows())
                .via(line -> Row.withSchema(schema).attachValues(line)))
        .setRowSchema(schema);
  }

  private static PCollection<Row> read(Step step, RowSource plain) {
    Setting config = step.config();
    RowSource source = plain;
    Optional<Setting> delay = config.find("watermark_delay");
    if (delay.isPresent()) {
      source = source.withWatermark(Windowing.duration(delay.get()));
    }
    Optional<Setting> batchRows = config.find("batch_rows");
    if (batchRows.isPresent()) {
      if (step.plan().surroundings().engine() != Engine.TIDEMARK) {
        throw batchRows.get().mistake("only the embedded runner has batches");
      }
      if (source.isComplete()) {
        throw batchRows.get().mistake("batches are steps of a replay, so this needs --watermark");
      }
      source = source.withBatchRows(batchRows.get().count());
    }
    Optional<Setting> rejects = config.find("rejects");
    if (rejects.isPresent()) {
      source = source.withRejects(TextSinks.rejects(rejects.get(), source.isLive(), step.plan()));
    }
    boolean paced = batchRows.isPresent() || !(source.isComplete() || source.isLive());
    step.plan().addSource(source.totalBytes(), source.isLive(), paced);
    return step.begin().apply("Rows", source);
  }
}
