package dev.tidemark.it.recovery;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tidemark.it.support.Child;
import dev.tidemark.it.support.KafkaBroker;
import dev.tidemark.it.support.Project;
import dev.tidemark.it.support.Tidemark;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DStreamCrashIT {
  private static final Path PROGRAM =
      Project.root()
          .resolve(
              "integration-tests/src/test/java/dev/tidemark/it/recovery/StatefulWordCount.java");

  private final KafkaBroker kafka = KafkaBroker.shared();
  private final String topic = kafka.createTopic("words", 1);
  private final Map<String, Integer> totals = new TreeMap<>();
  private final Random random = new Random(7);

  @Test
  void aStatefulWordCountFromKafkaIsExactAfterKills(@TempDir Path directory) throws Exception {
    for (int run = 1; run <= 3; run++) {
      String last = "last" + run;
      send(last);
      try (Child job =
          Tidemark.start(directory, "java", PROGRAM.toString(), kafka.bootstrap(), topic)) {
        job.await(last, () -> job.stdout().contains(last) && job.stdout().endsWith("\n"));
        assertThat(job.stdout().lines()).last().hasToString(totals.toString());
        // A job that started over, and did not resume, could no longer get the totals right.
        forgetMessages();
        send("in-flight");
        job.kill();
      }
    }
  }

  private void send(String last) {
    List<String> lines = new ArrayList<>();
    for (int i = 0; i < 5000; i++) {
      lines.add(word("w" + random.nextInt(30)) + " " + word("w" + random.nextInt(30)));
    }
    lines.add(word(last));
    kafka.send(topic, 0, lines);
  }

  private String word(String word) {
    totals.merge(word, 1, Integer::sum);
    return word;
  }

  private void forgetMessages() throws Exception {
    try (Admin admin = kafka.admin()) {
      var all = RecordsToDelete.beforeOffset(-1);
      admin.deleteRecords(Map.of(new TopicPartition(topic, 0), all)).all().get();
    }
  }
}
