package dev.tidemark.bench.nexmark;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.apache.beam.sdk.nexmark.NexmarkConfiguration;
import org.apache.beam.sdk.options.PipelineOptionsFactory;
import org.joda.time.Duration;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Nexmark's queries give the same rows on Tidemark as on Beam's DirectRunner. */
@Timeout(300)
class NexmarkIT {
  private static final String[] DIRECT = {
    "--runner=DirectRunner", "--enforceImmutability=false", "--enforceEncodability=false"
  };

  @ParameterizedTest
  @EnumSource
  void batch(Query query) {
    assertSameRows(new QueryRun(query, configuration(), false));
  }

  @ParameterizedTest
  @EnumSource
  void streaming(Query query) {
    assertSameRows(new QueryRun(query, configuration(), true));
  }

  private static void assertSameRows(QueryRun run) {
    List<String> expected = rows(run, DIRECT);
    assertThat(expected).hasSizeGreaterThan(2);
    assertThat(rows(run, "--runner=TidemarkRunner", "--workers=1")).isEqualTo(expected);
    assertThat(rows(run, "--runner=TidemarkRunner", "--workers=4")).isEqualTo(expected);
  }

  /** Few events over 20 seconds, so that windows close and sessions end while the job runs. */
  private static NexmarkConfiguration configuration() {
    NexmarkConfiguration configuration = NexmarkJobs.configuration(2000);
    configuration.firstEventRate = 100;
    configuration.nextEventRate = 100;
    configuration.numEventGenerators = 2;
    configuration.outOfOrderGroupSize = 10;
    // With the default ratios, powers of two, the first few thousand events all pick the hot one.
    configuration.hotAuctionRatio = 3;
    configuration.hotSellersRatio = 3;
    configuration.hotBiddersRatio = 3;
    configuration.auctionSkip = 7;
    configuration.windowSizeSec = 4;
    configuration.windowPeriodSec = 2;
    configuration.sessionGap = Duration.standardSeconds(2);
    return configuration;
  }

  private static List<String> rows(QueryRun run, String... options) {
    Queue<String> rows = new ConcurrentLinkedQueue<>();
    run.run(
        PipelineOptionsFactory.fromArgs(options).create(),
        (row, time) -> rows.add(row + " at " + time));
    return rows.stream().sorted().toList();
  }
}
