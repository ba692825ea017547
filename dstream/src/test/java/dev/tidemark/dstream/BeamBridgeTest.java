package dev.tidemark.dstream;

import static dev.tidemark.dstream.Durations.seconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tidemark.dstream.TestJob.Output;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.apache.beam.sdk.io.Read;
import org.apache.beam.sdk.transforms.Count;
import org.apache.beam.sdk.transforms.Create;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.Keys;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.transforms.Sum;
import org.apache.beam.sdk.transforms.windowing.BoundedWindow;
import org.apache.beam.sdk.values.PBegin;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.TimestampedValue;
import org.joda.time.Instant;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Beam's sources, transforms and sinks in a DStream program. */
@Timeout(120)
class BeamBridgeTest {
  private static final Queue<String> WRITTEN = new ConcurrentLinkedQueue<>();

  private final TestJob job = new TestJob();

  private record Visit(String page, int seconds) {}

  private static final class Note extends DoFn<Object, Void> {
    @ProcessElement
    public void process(@Element Object row, BoundedWindow window) {
      WRITTEN.add(row + " until " + window.maxTimestamp().getMillis());
    }
  }

  @AfterEach
  void stop() {
    job.close();
    WRITTEN.clear();
  }

  @Test
  void aTransformWorksOnEachBatch() {
    JavaPairDStream<String, Integer> pairs = job.pairs("a=1 a=2 b=3", "", "b=4");
    Output<?> sums = job.record(pairs.transformToPair(Sum.integersPerKey()));
    Output<?> counts =
        job.record(
            pairs.window(seconds(3)).transform(Keys.create()).transformToPair(Count.perElement()));
    job.run(3);

    assertThat(sums.texts()).containsExactly("(a,3) (b,3)", "", "(b,4)");
    assertThat(counts.texts()).containsExactly("(a,2) (b,1)", "(a,2) (b,1)", "(a,2) (b,2)");
  }

  @Test
  void aSinkSeesOnlyTheBatchesThatRan() {
    job.input(List.of("a"), List.of("b")).window(seconds(5)).writeTo(ParDo.of(new Note()));
    job.run(2);

    assertThat(WRITTEN).containsExactlyInAnyOrder("a until 999", "a until 1999", "b until 1999");
  }

  @Test
  void aJobMayHaveNothingButASourceAndASink() {
    ListSource source = new ListSource();
    job.context.beamStream(source).writeTo(ParDo.of(new Note()));
    source.add("a");
    job.run(1);

    assertThat(WRITTEN).containsExactly("a until 999");
  }

  @Test
  void aRoundTripKeepsTheBatches() throws InterruptedException {
    JavaPairDStream<String, Integer> slow =
        job.pairs("a=1", "b=2", "c=3").window(seconds(2), seconds(2));
    Output<?> back = job.record(job.context.fromPairPCollection(slow.toPCollection()));
    job.start();
    job.advanceTo(4000);
    job.context.stop();

    assertThat(back.byTime()).containsOnlyKeys(2000L, 4000L);
    assertThat(back.texts()).containsExactly("(a,1) (b,2)", "(c,3)");
  }

  @Test
  void aCollectionIsBatchedByItsTimestamps() throws InterruptedException {
    PCollection<String> rows =
        job.context
            .pipeline()
            .apply(
                Create.timestamped(
                    TimestampedValue.atMinimumTimestamp("timeless"),
                    TimestampedValue.of("third", Instant.ofEpochMilli(2500))));
    Output<?> output = job.record(job.context.fromPCollection(rows));
    job.start();
    job.advanceTo(3000);

    assertThat(output.texts()).containsExactly("timeless", "", "third");
  }

  @Test
  void aSourceInsideATransformFollowsTheClockAndNotItsOwnWatermark() throws InterruptedException {
    ListSource source = new ListSource();
    PTransform<PBegin, PCollection<String>> read =
        new PTransform<>() {
          @Override
          public PCollection<String> expand(PBegin begin) {
            return begin.apply(Read.from(source));
          }
        };
    Output<?> output = job.record(job.context.beamStream(read));
    job.start();
    source.deliver("a", "b");
    job.advanceTo(2000);
    source.deliver("c");
    job.advanceTo(3000);
    job.context.stop();

    assertThat(output.texts()).containsExactly("a b", "", "c");
  }

  @Test
  void aDirectoryGivesItsNewFiles(@TempDir Path directory, @TempDir Path staging)
      throws IOException, InterruptedException {
    Files.writeString(directory.resolve("old.txt"), "old\n");
    Output<String> output = job.record(job.context.textFileStream(directory.toString()));
    job.start();
    Files.move(
        Files.writeString(staging.resolve("new.txt"), "one\ntwo\n"), directory.resolve("new.txt"));
    List<String> lines = List.of();
    for (long time = 2000; lines.size() < 2; time += 1000) {
      job.advanceTo(time);
      lines = output.batches().stream().flatMap(List::stream).toList();
    }

    assertThat(lines).containsExactly("one", "two");
  }

  @Test
  void tablesGetTheBatchTimeAndAColumnForEachPart(@TempDir Path directory) throws SQLException {
    String counts = "jdbc:sqlite:" + directory.resolve("counts.db");
    String visits = "jdbc:sqlite:" + directory.resolve("visits.db");
    JavaPairDStream<String, Integer> pairs = job.pairs("a=1 a=2", "a=4");
    JdbcUtils.upsert(pairs.reduceByKey(Integer::sum), counts, "t", "word:string", "n:long");
    JdbcUtils.insert(pairs.map(p -> new Visit(p._1, p._2)), visits, "t", "word:string,n:int");
    job.run(2);

    String query = "select word || n from t order by batch_time, n";
    assertThat(column(counts, query)).containsExactly("a3", "a4");
    assertThat(column(visits, query)).containsExactly("a1", "a2", "a4");
  }

  private static List<String> column(String url, String query) throws SQLException {
    List<String> cells = new ArrayList<>();
    try (Connection connection = DriverManager.getConnection(url);
        ResultSet rows = connection.createStatement().executeQuery(query)) {
      while (rows.next()) {
        cells.add(rows.getString(1));
      }
    }
    return cells;
  }
}
