package dev.tidemark.dstream.graph;

import static dev.tidemark.dstream.Durations.seconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tidemark.dstream.JavaPairDStream;
import dev.tidemark.dstream.TestJob;
import dev.tidemark.dstream.TestJob.Output;
import dev.tidemark.dstream.Tuple2;
import org.junit.jupiter.api.Test;

class GraphsTest {
  @Test
  void componentsJoinAndPartAsEdgesEnterAndLeaveTheWindow() {
    try (TestJob job = new TestJob()) {
      Output<?> components =
          job.record(
              Graphs.connectedComponents(
                  edges(job, "2=1 3=4", "4=2 9=9").repartition(4).window(seconds(2))));
      job.run(4);

      assertThat(components.texts())
          .containsExactly(
              "(1,1) (2,1) (3,3) (4,3)", "(1,1) (2,1) (3,1) (4,1) (9,9)", "(2,2) (4,2) (9,9)", "");
    }
  }

  @Test
  void ranksSolveThePageRankEquations() {
    try (TestJob job = new TestJob()) {
      Output<?> ranks =
          job.record(
              Graphs.pageRank(edges(job, "1=2 1=3 2=3 3=1", "1=2", ""), 0.5)
                  .mapValues(rank -> Math.round(rank * 39_000)));
      job.run(3);

      // Solved by hand: 14/39, 10/39 and 15/39; with a vertex that leads nowhere, 2/5 and 3/5.
      assertThat(ranks.texts())
          .containsExactly("(1,14000) (2,10000) (3,15000)", "(1,15600) (2,23400)", "");
    }
  }

  private static JavaPairDStream<Integer, Integer> edges(TestJob job, String... batches) {
    return job.pairs(batches).mapToPair(e -> new Tuple2<>(Integer.valueOf(e._1), e._2));
  }
}
