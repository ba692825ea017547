package dev.tidemark.io.sink;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.function.Consumer;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.coders.KvCoder;
import org.apache.beam.sdk.coders.VarIntCoder;
import org.apache.beam.sdk.coders.VoidCoder;
import org.apache.beam.sdk.schemas.Schema;
import org.apache.beam.sdk.transforms.Create;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.Flatten;
import org.apache.beam.sdk.transforms.GroupByKey;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.transforms.windowing.AfterPane;
import org.apache.beam.sdk.transforms.windowing.AfterProcessingTime;
import org.apache.beam.sdk.transforms.windowing.DefaultTrigger;
import org.apache.beam.sdk.transforms.windowing.GlobalWindows;
import org.apache.beam.sdk.transforms.windowing.Repeatedly;
import org.apache.beam.sdk.transforms.windowing.Trigger;
import org.apache.beam.sdk.transforms.windowing.Window;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.PCollectionList;
import org.apache.beam.sdk.values.PDone;
import org.apache.beam.sdk.values.Row;
import org.joda.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * Writes rows as text to standard output, one file, or part files in a directory.
 *
 * <p>Bounded input is written once, sorted. A stream is written batch by batch, each batch sorted.
 * Part files are not sorted. A file gets its name only when it is whole, unless the sink is {@link
 * #live}.
 */
public final class ResultSink extends PTransform<PCollection<Row>, PDone> {
  private static final long serialVersionUID = 1;

  /** A row's part file follows from its text alone, so a second attempt puts it in the same one. */
  private static final int BOUNDED_PARTS = 4;

  private static final Duration PART_INTERVAL = Duration.standardSeconds(1);

  private Target target;
  private OutputFormat format;
  private ZoneId zone = ZoneOffset.UTC;
  private List<String> order = List.of();
  private boolean latestOnly;
  private boolean resuming;
  private boolean counted = true;

  private ResultSink(Target target, OutputFormat format) {
    this.target = target;
    this.format = format;
  }

  public static ResultSink stdout() {
    return new ResultSink(new Target(null, false, false), OutputFormat.CSV);
  }

  /**
   * Writes to a file, or to part files if the path ends in a slash. The format is JSON Lines if the
   * name says so, otherwise CSV; a name that ends in .gz is compressed.
   */
  public static ResultSink to(String path) {
    return new ResultSink(new Target(path, false, false), OutputFormat.ofFile(path));
  }

  public ResultSink withFormat(OutputFormat format) {
    return with(copy -> copy.format = format);
  }

  /** Writes times with this zone's offset, in place of UTC. */
  public ResultSink withZone(ZoneId zone) {
    return with(copy -> copy.zone = zone);
  }

  /** Sorts by these columns. Rows that are equal in them are sorted by their text. */
  public ResultSink sortedBy(List<String> columns) {
    return with(copy -> copy.order = List.copyOf(columns));
  }

  /**
   * Keeps a table of the latest row for each value of the {@link #sortedBy} columns. Standard
   * output gets the whole table after each batch that changed it; a file holds just the last.
   */
  public ResultSink latestOnly() {
    return with(copy -> copy.latestOnly = true);
  }

  /** Says that the input may never end, so a single file is written in place as results come. */
  public ResultSink live() {
    return with(copy -> copy.target = new Target(target.path(), true, target.checkpoints()));
  }

  /**
   * Says that the job takes checkpoints, so output is synced before each and outlives a failure.
   *
   * @param resuming whether there is a checkpoint already, and part files are thus this job's own
   */
  public ResultSink withCheckpoints(boolean resuming) {
    return with(
        copy -> {
          copy.target = new Target(target.path(), target.live(), true);
          copy.resuming = resuming;
        });
  }

  /** Leaves these rows out of the {@link dev.tidemark.io.IoMetrics#RESULTS} counter. */
  public ResultSink uncounted() {
    return with(copy -> copy.counted = false);
  }

  @Override
  public PDone expand(PCollection<Row> input) {
    Schema schema = input.getSchema();
    boolean bounded = input.isBounded() == PCollection.IsBounded.BOUNDED;
    check(schema, bounded);
    int shards = bounded && target.isDirectory() ? BOUNDED_PARTS : 1;
    int[] sortColumns =
        target.isDirectory() ? new int[0] : order.stream().mapToInt(schema::indexOf).toArray();
    Coder<KV<Integer, Line>> coder = KvCoder.of(VarIntCoder.of(), Line.CODER);

    PCollection<KV<Integer, Line>> lines =
        input
            .apply("Format", ParDo.of(new FormatFn(format, zone, sortColumns, shards)))
            .setCoder(coder)
            .apply("Batch", batching(bounded));
    PCollection<KV<Integer, Line>> marker =
        input
            .getPipeline()
            .apply("Start", Create.of(KV.of(0, Line.MARKER)).withCoder(coder))
            .apply("BatchStart", batching(bounded));
    PCollectionList.of(lines)
        .and(marker)
        .apply("Merge", Flatten.pCollections())
        .apply("Gather", GroupByKey.create())
        .apply("Write", ParDo.of(writer(new Printer(schema, format, counted), bounded)))
        .setCoder(VoidCoder.of());
    return PDone.in(input.getPipeline());
  }

  private void check(Schema schema, boolean bounded) {
    if (target.isDirectory() && format == OutputFormat.TABLE) {
      throw new IllegalArgumentException("part files are csv or jsonl, not a table");
    }
    if (target.isDirectory() && latestOnly && !bounded) {
      throw new IllegalArgumentException(
          "--mode complete replaces earlier results, which part files cannot: write to one file");
    }
    if (format == OutputFormat.TEXT && schema.getFieldCount() != 1) {
      throw new IllegalArgumentException(
          "plain text has one column, but these rows have " + schema.getFieldNames());
    }
    target.check(resuming);
  }

  /** Gathers all rows, or each second's for part files, or each batch's. The end is always told. */
  private Window<KV<Integer, Line>> batching(boolean bounded) {
    Trigger trigger =
        bounded
            ? DefaultTrigger.of()
            : Repeatedly.forever(
                target.isDirectory()
                    ? AfterProcessingTime.pastFirstElementInPane().plusDelayOf(PART_INTERVAL)
                    : AfterPane.elementCountAtLeast(1));
    return Window.<KV<Integer, Line>>into(new GlobalWindows())
        .triggering(trigger)
        .withAllowedLateness(Duration.ZERO, Window.ClosingBehavior.FIRE_ALWAYS)
        .discardingFiredPanes();
  }

  private WriteFns.WriteFn writer(Printer printer, boolean bounded) {
    if (bounded) {
      return new WriteFns.Whole(target, printer);
    }
    if (latestOnly) {
      return new WriteFns.Latest(
          target, printer, order.indexOf("window_start") == 0 && order.indexOf("window_end") == 1);
    }
    return target.isDirectory()
        ? new WriteFns.Parts(target, printer)
        : new WriteFns.Batches(target, printer);
  }

  private ResultSink with(Consumer<ResultSink> change) {
    ResultSink copy = new ResultSink(target, format);
    copy.zone = zone;
    copy.order = order;
    copy.latestOnly = latestOnly;
    copy.resuming = resuming;
    copy.counted = counted;
    change.accept(copy);
    return copy;
  }

  static final class FormatFn extends DoFn<Row, KV<Integer, Line>> {
    private static final long serialVersionUID = 1;

    private final OutputFormat format;
    private final ZoneId zone;
    private final int[] sortColumns;
    private final int shards;
    private transient @Nullable RowText text;
    private transient @Nullable SortKey sortKey;

    FormatFn(OutputFormat format, ZoneId zone, int[] sortColumns, int shards) {
      this.format = format;
      this.zone = zone;
      this.sortColumns = sortColumns;
      this.shards = shards;
    }

    @ProcessElement
    public void process(ProcessContext context) {
      if (text == null || sortKey == null) {
        text = new RowText(zone);
        sortKey = new SortKey(sortColumns);
      }
      Row row = context.element();
      Line line =
          new Line(
              sortKey.of(row), context.pane().getIndex(), text.format(row, format).getBytes(UTF_8));
      context.output(KV.of(shards == 1 ? 0 : Math.floorMod(line.hashCode(), shards), line));
    }
  }
}
