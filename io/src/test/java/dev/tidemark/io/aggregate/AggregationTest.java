package dev.tidemark.io.aggregate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tidemark.io.Pipelines;
import dev.tidemark.io.parse.RowFormat;
import dev.tidemark.io.parse.Schemas;
import dev.tidemark.io.sink.ResultSink;
import dev.tidemark.io.source.RowSource;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.coders.CoderRegistry;
import org.apache.beam.sdk.coders.RowCoder;
import org.apache.beam.sdk.schemas.Schema;
import org.apache.beam.sdk.transforms.windowing.IntervalWindow;
import org.apache.beam.sdk.util.CoderUtils;
import org.apache.beam.sdk.values.Row;
import org.joda.time.Duration;
import org.joda.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AggregationTest {
  @TempDir Path dir;

  @Test
  void computesEachAggregateOnBeamsOwnRunner() throws IOException {
    String rows = "t,k,v,s\n1,a,0.1,x\n2,a,0.20,y\n3,a,,x\n4,,7,\n5,\"\",7.0,\"\"\n11,a,,z\n";
    assertThat(
            run(
                Pipelines.direct(),
                rows,
                "fixed:10s",
                "count,count:v,sum:v,mean:v,min:v,max:v,distinct:s,distinct:v,max:s"))
        .isEqualTo(
            """
            window_start,window_end,k,count,count_v,sum_v,mean_v,min_v,max_v,distinct_s,distinct_v,max_s
            1970-01-01T00:00:00Z,1970-01-01T00:00:10Z,,2,2,14.0,7,7.0,7.0,0,1,
            1970-01-01T00:00:00Z,1970-01-01T00:00:10Z,a,3,2,0.30,0.15,0.1,0.20,2,2,y
            1970-01-01T00:00:10Z,1970-01-01T00:00:20Z,a,1,0,,,,,1,0,z
            """);
  }

  @ParameterizedTest
  @CsvSource({"fixed:10s,10,10", "sliding:12s/4s,12,4", "sliding:10s/4s,10,4"})
  void windowsOnBothSidesOf1970EqualAPlainCalculation(String window, long size, long period)
      throws IOException {
    Random random = new Random(size);
    StringBuilder rows = new StringBuilder("t,k,v\n");
    Map<Long, BigDecimal> sums = new TreeMap<>();
    for (int i = 0; i < 3000; i++) {
      long time = random.nextLong(-60, 60);
      BigDecimal value = BigDecimal.valueOf(random.nextLong(), 2);
      rows.append(time).append(",a,").append(value).append('\n');
      for (long start = Math.floorDiv(time, period) * period;
          start > time - size;
          start -= period) {
        sums.merge(start, value, BigDecimal::add);
      }
    }
    StringBuilder expected = new StringBuilder("window_start,window_end,k,sum_v\n");
    sums.forEach(
        (start, sum) -> expected.append(at(start) + "," + at(start + size) + ",a," + sum + "\n"));
    assertThat(run(Pipelines.tidemark(1), rows.toString(), window, "sum:v"))
        .isEqualTo(expected.toString());
    assertThat(run(Pipelines.tidemark(3), rows.toString(), window, "sum:v"))
        .isEqualTo(expected.toString());
  }

  @Test
  void theGlobalWindowHasNoColumnsAndKeysSortAsPeopleCount() throws IOException {
    assertThat(
            run(
                Pipelines.tidemark(2),
                "t,k\n1,b\n1,10\n1,9\n1,-2.5\n1,009\n1,\n1,=1+1\n",
                "global",
                "count"))
        .isEqualTo("k,count\n,1\n-2.5,1\n009,1\n9,1\n10,1\n'=1+1,1\nb,1\n");
  }

  @ParameterizedTest
  @CsvSource({
    "day,2026-03-08T12:00:00Z,2026-03-08T05:00:00Z,23",
    "day,2026-11-02T04:59:59Z,2026-11-01T04:00:00Z,25",
    "week,2026-03-08T12:00:00Z,2026-03-02T05:00:00Z,167",
    "month,1968-03-01T04:00:00Z,1968-02-01T05:00:00Z,696"
  })
  void calendarWindowsFollowTheZonesClocks(String unit, String time, String start, long hours) {
    ZonedWindows windows =
        (ZonedWindows) Windows.parse(unit, ZoneId.of("America/New_York")).windowFn();
    IntervalWindow window = windows.assignWindow(Instant.parse(time));
    assertThat(window)
        .isEqualTo(new IntervalWindow(Instant.parse(start), Duration.standardHours(hours)));
    assertThat(windows.assignWindow(window.end()).start()).isEqualTo(window.end());
    assertThat(windows.assignWindow(window.maxTimestamp())).isEqualTo(window);
  }

  @Test
  void sumsStayExactAtAnySizeAndScale() {
    Random random = new Random(3);
    Accumulator sum = Accumulator.create(Aggregate.Kind.SUM);
    BigDecimal expected = BigDecimal.ZERO;
    for (int i = 0; i < 5000; i++) {
      BigDecimal value =
          new BigDecimal(
              new BigInteger(i % 50 == 0 ? 70 : 39, random), random.nextInt(1 + i / 500));
      value = i % 5 == 0 ? value.negate() : value;
      sum.add(value);
      expected = expected.add(value);
      assertThat(sum.result()).isEqualTo(expected);
    }
  }

  @Test
  void accumulatorsSurviveTheirCoder() throws Exception {
    Schema schema = Schemas.parse("v:double,t:timestamp");
    AggregateFn fn =
        new AggregateFn(Aggregate.parseList("count,sum:v,mean:v,min:t,distinct:v"), schema);
    Accumulator[] state = fn.createAccumulator();
    for (double value : new double[] {0.1, 0.2, 0.2}) {
      fn.addInput(state, Row.withSchema(schema).addValues(value, Instant.ofEpochMilli(5)).build());
      state =
          CoderUtils.clone(
              fn.getAccumulatorCoder(CoderRegistry.createDefault(), RowCoder.of(schema)), state);
    }
    assertThat(fn.extractOutput(state).getValues())
        .hasToString("[3, 0.5, 0.1666666666666667, 1970-01-01T00:00:00.005Z, 2]");
  }

  @Test
  void refusesWhatMakesNoSense() {
    for (String window : List.of("fixed", "fixed:0s", "sliding:2m/10m", "sliding:1d/1ms", "year")) {
      assertThatThrownBy(() -> Windows.parse(window, ZoneOffset.UTC))
          .isInstanceOf(IllegalArgumentException.class);
    }
    assertThatThrownBy(() -> Aggregate.parseList("sum")).hasMessageContaining("needs a column");
    assertThatThrownBy(() -> Aggregate.parseList("count,median:x"))
        .hasMessageContaining("'median:x'");
    assertThatThrownBy(() -> Aggregation.of(List.of("count"), Aggregate.parseList("count")))
        .hasMessageContaining("two columns");
    assertThatThrownBy(() -> Emission.update().withEarly("1s")).hasMessageContaining("--early");
  }

  private String run(Pipeline pipeline, String rows, String window, String aggregates)
      throws IOException {
    Aggregation aggregation =
        Aggregation.of(List.of("k"), Aggregate.parseList(aggregates))
            .withWindows(Windows.parse(window, ZoneOffset.UTC));
    Path file = Files.writeString(dir.resolve("in.csv"), rows);
    pipeline
        .apply(
            RowSource.files(
                List.of(file.toString()),
                RowFormat.create().withTime("t").withColumns(aggregation.columns())))
        .apply(aggregation)
        .apply(ResultSink.stdout().sortedBy(aggregation.identity()));
    return Pipelines.printedBy(pipeline);
  }

  private static java.time.Instant at(long seconds) {
    return java.time.Instant.ofEpochSecond(seconds);
  }
}
