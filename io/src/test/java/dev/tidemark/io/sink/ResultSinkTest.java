package dev.tidemark.io.sink;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tidemark.io.Pipelines;
import dev.tidemark.io.parse.RowFormat;
import dev.tidemark.io.parse.Schemas;
import dev.tidemark.io.source.RowSource;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.zip.GZIPInputStream;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.schemas.Schema;
import org.apache.beam.sdk.values.Row;
import org.joda.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ResultSinkTest {
  private static final RowFormat FORMAT = RowFormat.create().withSchema(Schemas.parse("k,n:long"));

  @TempDir Path dir;

  @Test
  void aTableAlignsWideTextAndEscapesControlCharacters() throws IOException {
    assertThat(
            run(
                "k,n\n東京,5\n\"a\nb\",1234\n",
                false,
                ResultSink.stdout().withFormat(OutputFormat.TABLE)))
        .isEqualTo(
            """
            +------+------+
            | k    |    n |
            +------+------+
            | a\\nb | 1234 |
            | 東京 |    5 |
            +------+------+
            """);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void noResultsStillGiveAHeader(boolean replay) throws IOException {
    assertThat(run("k,n\n", replay, ResultSink.stdout())).isEqualTo("k,n\n");
    run("k,n\n", replay, ResultSink.to(dir.resolve("new/out.csv").toString()));
    assertThat(dir.resolve("new/out.csv")).hasContent("k,n\n");
  }

  @Test
  void aReplayIsSortedWithinEachBatch() throws IOException {
    Path out = dir.resolve("out.jsonl.gz");
    run("k,n\nd,10\nc,9\nb,-1\na,-2\n", true, ResultSink.to(out.toString()).sortedBy(List.of("n")));
    try (InputStream in = new GZIPInputStream(Files.newInputStream(out))) {
      assertThat(new String(in.readAllBytes(), UTF_8).lines())
          .containsExactly(
              "{\"k\":\"c\",\"n\":9}",
              "{\"k\":\"d\",\"n\":10}",
              "{\"k\":\"a\",\"n\":-2}",
              "{\"k\":\"b\",\"n\":-1}");
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aBadRowLeavesNoOutputFile(boolean replay) {
    ResultSink sink = ResultSink.to(dir.resolve("out.csv").toString());
    assertThatThrownBy(() -> run("k,n\na,1\nb,2\nc,3\nd,four\n", replay, sink))
        .hasStackTraceContaining("line 5, column n: 'four'");
    assertThat(dir.toFile().list()).containsExactly("in.csv");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void partFilesHoldEveryRowOnceAndAreNotMixedWithAnotherRuns(boolean replay) throws IOException {
    List<String> rows = IntStream.range(0, 50).mapToObj(i -> "k" + i / 2 + ",1").toList();
    ResultSink sink = ResultSink.to(dir + "/parts/");
    run("k,n\n" + String.join("\n", rows), replay, sink);
    List<String> written = new ArrayList<>();
    for (File part : dir.resolve("parts").toFile().listFiles()) {
      List<String> lines = Files.readAllLines(part.toPath());
      assertThat(part.getName()).matches("part-\\d{6}\\.csv");
      assertThat(lines).startsWith("k,n");
      written.addAll(lines.subList(1, lines.size()));
    }
    assertThat(written).containsExactlyInAnyOrderElementsOf(rows);
    assertThatThrownBy(() -> run("k,n\n", replay, sink))
        .hasMessageContaining("part files of an earlier run");
  }

  @Test
  void lateRowsAreKeptAsTheyWereRead() throws IOException {
    Path path = dir.resolve("late.csv");
    Schema schema = FORMAT.withOriginals().schema();
    for (String text : List.of("a;1;x", "b;2;y")) {
      try (LateRows late = LateRows.open(path, true)) {
        Row row = Row.withSchema(schema).addValues("a", 1L, text, "k;n;other").build();
        late.add(row);
        late.add(row);
      }
    }
    assertThat(path).hasContent("k;n;other\na;1;x\nb;2;y\n");
  }

  private String run(String rows, boolean replay, ResultSink sink) throws IOException {
    RowSource source =
        RowSource.files(List.of(Files.writeString(dir.resolve("in.csv"), rows).toString()), FORMAT);
    Pipeline pipeline = Pipelines.tidemark(2);
    pipeline
        .apply(replay ? source.withWatermark(Duration.ZERO).withBatchRows(2) : source)
        .apply(sink);
    return Pipelines.printedBy(pipeline);
  }
}
