package dev.tidemark.it.dstream;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tidemark.it.support.Child;
import dev.tidemark.it.support.Ports;
import dev.tidemark.it.support.Project;
import dev.tidemark.it.support.Tidemark;
import dev.tidemark.it.support.Wait;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The examples, run from their source files as the docs show. */
class ExamplesIT {
  private static final Pattern COUNT = Pattern.compile("\\((\\w+),(\\d+)\\)\n");
  private static final Pattern TIME = Pattern.compile("Time: (\\d+) ms\n");

  @Test
  void networkWordCountOutlastsAServerThatStartsLateAndDropsOnce() throws IOException {
    int port = Ports.free();
    try (Child job = start("NetworkWordCount", Ports.HOST, String.valueOf(port))) {
      job.await("an empty batch", () -> job.stdout().contains("Time: "));
      try (ServerSocket server = new ServerSocket(port, 1, InetAddress.getLoopbackAddress())) {
        server.setSoTimeout(Math.toIntExact(Wait.DEADLINE.toMillis()));
        try (Socket first = server.accept()) {
          first.getOutputStream().write("to be or not to be\nunfinished".getBytes(UTF_8));
        }
        try (Socket second = server.accept()) {
          second.getOutputStream().write("be again\n".getBytes(UTF_8));
          job.await("the last line", () -> job.stdout().contains("(again,1)"));
          job.terminate();
        }
      }

      assertThat(job.stdout()).contains("(to,2)");
      assertThat(totals(job.stdout()))
          .isEqualTo(Map.of("to", 2, "be", 3, "or", 1, "not", 1, "unfinished", 1, "again", 1));
      long[] times =
          TIME.matcher(job.stdout()).results().mapToLong(m -> Long.parseLong(m.group(1))).toArray();
      assertThat(times)
          .containsExactly(
              LongStream.iterate(times[0], time -> time + 1000).limit(times.length).toArray());
      assertThat(job.stderr()).contains(Ports.HOST + ":" + port);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "MinuteCounts, minute 1: 2",
    "EarlyCounts, minute 1: 3",
    "LateClick, minute 1: 1 LATE",
    "TypedRows, id=1 name=Ada score=9.5"
  })
  void aBeamExampleRuns(String name, String line) {
    try (Child job = start(name)) {
      assertThat(job.awaitSuccess().stdout()).contains(line);
    }
  }

  private static Child start(String example, String... arguments) {
    String file = "examples/src/main/java/dev/tidemark/examples/" + example + ".java";
    List<String> command = Stream.concat(Stream.of("java", file), Stream.of(arguments)).toList();
    return Tidemark.start(Project.root(), command);
  }

  private static Map<String, Integer> totals(String printed) {
    return COUNT
        .matcher(printed)
        .results()
        .collect(Collectors.toMap(m -> m.group(1), m -> Integer.valueOf(m.group(2)), Integer::sum));
  }
}
