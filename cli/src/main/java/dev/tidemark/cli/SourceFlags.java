package dev.tidemark.cli;

import dev.tidemark.cli.job.Mapping;
import dev.tidemark.cli.job.Mistake;
import dev.tidemark.cli.job.Setting;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The flags of {@code aggregate} that say what to read, and the source step that they make. */
final class SourceFlags {
  @Parameters(
      paramLabel = "SOURCE",
      arity = "1..*",
      description =
          "Files, globs or directories; - for standard input; tcp://HOST:PORT; kafka://HOST:PORT/TOPIC; kinesis://STREAM.")
  private List<String> sources = new ArrayList<>();

  @Option(names = "--time", paramLabel = "COLUMN", description = "The column of event times.")
  private @Nullable String time;

  @Option(
      names = "--time-format",
      paramLabel = "PATTERN",
      description = "A pattern such as dd/MM/yyyy, or epoch-s, epoch-ms, epoch-us, epoch-ns.")
  private @Nullable String timeFormat;

  @Option(
      names = "--zone",
      paramLabel = "ZONE",
      description = "The zone of local times and calendar windows (default: UTC).")
  private @Nullable String zone;

  @Option(
      names = "--watermark",
      paramLabel = "DELAY",
      description = "Treat the input as a stream whose rows are at most this late, such as 15s.")
  private @Nullable String watermark;

  @Option(
      names = "--batch-rows",
      paramLabel = "N",
      description = "The rows in each step of a replay (default: 10000).")
  private @Nullable Integer batchRows;

  @Option(names = "--follow", description = "Keep watching for new and growing files.")
  private boolean follow;

  @Option(
      names = "--input-format",
      paramLabel = "FORMAT",
      description = "csv, tsv, jsonl or json (default: by the file's name, else csv).")
  private @Nullable String format;

  @Option(
      names = "--schema",
      paramLabel = "COLUMNS",
      description = "Column types, such as id:long,name:string,at:timestamp.")
  private @Nullable String schema;

  @Option(names = "--no-header", description = "The CSV's columns are those of --schema, in order.")
  private boolean noHeader;

  @Option(
      names = "--encoding",
      paramLabel = "NAME",
      description = "The text encoding (default: UTF-8).")
  private @Nullable String encoding;

  @Option(
      names = "--delimiter",
      paramLabel = "CHAR",
      description = "The CSV delimiter (default: found).")
  private @Nullable String delimiter;

  @Option(names = "--decimal-mark", paramLabel = "CHAR", description = ". or , (default: found).")
  private @Nullable String decimalMark;

  @Option(
      names = "--rejects",
      paramLabel = "FILE",
      description = "Put unreadable rows here, with reasons, and go on.")
  private @Nullable String rejects;

  @Option(
      names = "--idle-timeout",
      paramLabel = "TIME",
      description = "How long a quiet partition holds the watermark back (default: 10s).")
  private @Nullable String idleTimeout;

  /** The first source, without the parameters of an address, which may be secret. */
  String name() {
    String first = sources.get(0);
    return Address.isOne(first) ? first.split("\\?", 2)[0] : first;
  }

  @Nullable String zone() {
    return zone;
  }

  /** Whether rows have a time: their own, or that of their arrival. */
  boolean givesTimes() {
    return time != null || follow || Address.isOne(sources.get(0));
  }

  Setting step(@Nullable String kafkaConfig) {
    String first = sources.get(0);
    if (sources.size() > 1
        && sources.stream().anyMatch(source -> source.equals("-") || Address.isOne(source))) {
      throw new Mistake("only files can be read together; a job file can merge other sources");
    }
    Mapping config = new Mapping("");
    String type = "ReadFromStdin";
    if (Address.isOne(first)) {
      type = Address.source(first, config, kafkaConfig);
    } else if (!first.equals("-")) {
      type = "ReadFromFiles";
      config.put("path", "", sources);
    }
    boolean log = type.equals("ReadFromKafka") || type.equals("ReadFromKinesis");
    refuse("--follow", follow && !type.equals("ReadFromFiles"), "is for files");
    refuse("--idle-timeout", idleTimeout != null && !log, "is for Kafka and Kinesis");
    refuse("--batch-rows", batchRows != null && log, "is for files, standard input and sockets");
    return config
        .put("format", "--input-format", format)
        .put("schema", "--schema", schema)
        .put("no_header", "--no-header", noHeader)
        .put("encoding", "--encoding", encoding)
        .put("delimiter", "--delimiter", delimiter)
        .put("decimal_mark", "--decimal-mark", decimalMark)
        .put("time", "--time", time)
        .put("time_format", "--time-format", timeFormat)
        .put("zone", "--zone", zone)
        .put("watermark_delay", "--watermark", watermark)
        .put("batch_rows", "--batch-rows", batchRows)
        .put("follow", "--follow", follow)
        .put("rejects", "--rejects", rejects)
        .put("idle_timeout", "--idle-timeout", idleTimeout)
        .asStep(type);
  }

  private static void refuse(String flag, boolean misplaced, String reason) {
    if (misplaced) {
      throw new Mistake(flag + " " + reason);
    }
  }
}
