package dev.tidemark.cli.steps;

import dev.tidemark.cli.classpath.OptionalPart;
import dev.tidemark.cli.job.Setting;
import dev.tidemark.cli.steps.Surroundings.Engine;
import java.io.IOException;
import java.nio.file.Path;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.schemas.Schema;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.Row;

/** A job's Beam pipeline, and what its steps found out about the job while they built it. */
public final class Plan {
  /**
   * What a sink should know about the results of an aggregation.
   *
   * @param identity the columns that say which result a row is a version of
   * @param increments whether a row adds to the earlier ones of its result, and does not replace
   *     them
   */
  record Results(List<String> identity, boolean latestOnly, boolean increments, ZoneId zone) {
    static final Results UNKNOWN = new Results(List.of(), false, false, ZoneOffset.UTC);
  }

  private final Pipeline pipeline;
  private final Surroundings surroundings;
  private final Map<String, Schema> schemas = new LinkedHashMap<>();
  private final Map<PCollection<Row>, Results> results = new HashMap<>();
  private final List<Long> inputSizes = new ArrayList<>();
  private final Map<Path, List<String>> compiled = new HashMap<>();
  private final Set<Path> read = new HashSet<>();
  private final Set<Path> written = new HashSet<>();
  private boolean countsResults;
  private boolean live;
  private boolean paced;
  private boolean unbounded;

  private Plan(Pipeline pipeline, Surroundings surroundings) {
    this.pipeline = pipeline;
    this.surroundings = surroundings;
  }

  /** Adds the steps of a job's {@code pipeline} setting to a Beam pipeline. */
  public static Plan build(Setting steps, Pipeline pipeline, Surroundings surroundings) {
    Plan plan = new Plan(pipeline, surroundings);
    Graph.expandRoot(steps, plan);
    return plan;
  }

  /** The optional parts that some steps need, which must be loaded before they are built. */
  public static Set<OptionalPart> partsFor(Setting steps) {
    Set<OptionalPart> parts = EnumSet.noneOf(OptionalPart.class);
    for (String type : valuesOf("type", steps)) {
      StepType.named(type).map(known -> known.part).ifPresent(parts::add);
    }
    if (valuesOf("language", steps).stream().anyMatch(name -> name.matches("(?i)sql|calcite"))) {
      parts.add(OptionalPart.SQL);
    }
    return parts;
  }

  /** Whether one of the steps runs a DoFn that the user wrote. */
  public static boolean hasUsersDoFn(Setting steps) {
    return valuesOf("type", steps).contains(StepType.ParDo.name());
  }

  /** The texts that a key has anywhere inside a setting. */
  private static List<String> valuesOf(String key, Setting within) {
    List<String> values = new ArrayList<>();
    if (within.isList()) {
      within.items().forEach(item -> values.addAll(valuesOf(key, item)));
    } else if (within.isMapping()) {
      for (Map.Entry<String, Setting> entry : within.entries().entrySet()) {
        Setting value = entry.getValue();
        if (value.isMapping() || value.isList()) {
          values.addAll(valuesOf(key, value));
        } else if (entry.getKey().equals(key)) {
          values.add(value.text());
        }
      }
    }
    return values;
  }

  public Pipeline pipeline() {
    return pipeline;
  }

  /** The schema of every output, under the name that refers to it. */
  public Map<String, Schema> schemas() {
    return schemas;
  }

  /** Whether a source sets the size of batches, so that the runner must not. */
  public boolean isPaced() {
    return paced;
  }

  /** Whether the job is a stream, even one that ends. */
  public boolean isUnbounded() {
    return unbounded;
  }

  /** The bytes that the job will read, or 0 if that is not known. */
  public long inputBytes() {
    return live || inputSizes.contains(-1L) ? 0 : inputSizes.stream().mapToLong(n -> n).sum();
  }

  /** Whether the job writes its results anywhere, and so has a count of them. */
  public boolean countsResults() {
    return countsResults;
  }

  void addSink() {
    countsResults = true;
  }

  /** The classes of each source file that has been compiled. */
  Map<Path, List<String>> compiled() {
    return compiled;
  }

  boolean isAggregated(PCollection<Row> rows) {
    return results.containsKey(rows);
  }

  Surroundings surroundings() {
    return surroundings;
  }

  /** Whether a source built so far may never end. */
  public boolean isLive() {
    return live;
  }

  void addSource(long bytes, boolean live, boolean paced) {
    inputSizes.add(bytes);
    this.live |= live;
    this.paced |= paced;
  }

  void addOutput(String name, PCollection<Row> rows) {
    schemas.put(name, rows.getSchema());
    unbounded |= rows.isBounded() == PCollection.IsBounded.UNBOUNDED;
  }

  void describe(PCollection<Row> rows, Results description) {
    results.put(rows, description);
  }

  Results descriptionOf(PCollection<Row> rows) {
    return results.getOrDefault(rows, Results.UNKNOWN);
  }

  /** Notes that the job writes a file, which nothing else in it may read or write. */
  public String writes(Setting path) {
    Path file = identityOf(path);
    if (read.contains(file) || !written.add(file)) {
      throw path.mistake(
          path.text()
              + " is also "
              + (read.contains(file) ? "an input" : "another output")
              + " of this job");
    }
    return path(path);
  }

  /** Notes that the job reads a file, a directory or a pattern. */
  String reads(Setting path) {
    Path file = identityOf(path);
    if (written.contains(file)) {
      throw path.mistake(path.text() + " is also an output of this job");
    }
    read.add(file);
    return path(path);
  }

  private static Path identityOf(Setting path) {
    Path file = path.parse(Path::of);
    try {
      return file.toRealPath();
    } catch (IOException notThere) {
      return file.toAbsolutePath().normalize();
    }
  }

  /** A path that means the same wherever the steps run. */
  private String path(Setting path) {
    String text = path.text();
    if (surroundings.engine() != Engine.CLUSTER || text.contains("://")) {
      return text;
    }
    return path.parse(Path::of).toAbsolutePath() + (text.endsWith("/") ? "/" : "");
  }
}
