package dev.tidemark.io.aggregate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tidemark.io.Pipelines;
import dev.tidemark.io.parse.RowFormat;
import dev.tidemark.io.sink.ResultSink;
import dev.tidemark.io.source.RowSource;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.apache.beam.sdk.Pipeline;
import org.joda.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Replays of one row a batch, with a watermark that is the greatest time so far. */
class EmissionTest {
  private static final String ROWS = "1 2 12 3 25 4";

  @TempDir Path dir;

  @Test
  void appendWritesAWindowOnceAndDropsLateRows() throws IOException {
    assertThat(replay("fixed:10s", Emission.append(), ROWS)).isEqualTo("0-10=2 10-20=1 20-30=1");
  }

  @Test
  void theGlobalWindowIsWrittenWhenTheInputEnds() throws IOException {
    assertThat(replay("global", Emission.append(), ROWS)).isEqualTo("6");
    assertThat(replay("global", Emission.complete(), "1 2", ResultSink::latestOnly))
        .isEqualTo("1 2");
  }

  @Test
  void allowedLatenessWritesItAgain() throws IOException {
    Emission late = Emission.append().withAllowedLateness(Duration.standardSeconds(10));
    assertThat(replay("fixed:10s", late, ROWS)).isEqualTo("0-10=2 0-10=3 10-20=1 20-30=1");
    assertThat(replay("fixed:10s", late.withDiscardingPanes(), ROWS))
        .isEqualTo("0-10=2 0-10=1 10-20=1 20-30=1");
  }

  @Test
  void earlyPanesComeByRows() throws IOException {
    assertThat(replay("fixed:10s", Emission.append().withEarly("2rows"), "1 2 3"))
        .isEqualTo("0-10=2 0-10=3");
    assertThat(
            replay("fixed:10s", Emission.append().withEarly("2rows").withDiscardingPanes(), "1 2"))
        .isEqualTo("0-10=2");
  }

  @Test
  void updateWritesEachChange() throws IOException {
    assertThat(replay("fixed:10s", Emission.update(), ROWS))
        .isEqualTo("0-10=1 0-10=2 10-20=1 20-30=1");
  }

  @Test
  void completeWritesTheWholeTableAndMergedSessionsReplaceTheirParts() throws IOException {
    assertThat(replay("session:5s", Emission.complete(), "0 8 4", ResultSink::latestOnly))
        .isEqualTo("0-5=1 0-5=1 8-13=1 0-13=3");
  }

  private String replay(String window, Emission emission, String times) throws IOException {
    return replay(window, emission, times, UnaryOperator.identity());
  }

  private String replay(
      String window, Emission emission, String times, UnaryOperator<ResultSink> sink)
      throws IOException {
    Aggregation aggregation =
        Aggregation.of(List.of(), Aggregate.parseList("count"))
            .withWindows(Windows.parse(window, ZoneOffset.UTC))
            .withEmission(emission);
    Path file = Files.writeString(dir.resolve("in.csv"), "t\n" + times.replace(' ', '\n'));
    Pipeline pipeline = Pipelines.tidemark(2);
    pipeline
        .apply(
            RowSource.files(
                    List.of(file.toString()),
                    RowFormat.create().withTime("t").withColumns(List.of()))
                .withWatermark(Duration.ZERO)
                .withBatchRows(1))
        .apply(aggregation)
        .apply(sink.apply(ResultSink.stdout().sortedBy(aggregation.identity())));
    return Pipelines.printedBy(pipeline)
        .lines()
        .skip(1)
        .map(
            line ->
                line.replaceAll("1970-01-01T00:00:0?(\\d+)Z", "$1")
                    .replaceFirst(",", "-")
                    .replace(',', '='))
        .collect(Collectors.joining(" "));
  }
}
