package dev.tidemark.io.sink;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class LineSorterTest {
  @Test
  void mergesRunsThatWereSpilled() throws IOException {
    Random random = new Random(1);
    List<Line> lines = new ArrayList<>();
    List<Line> sorted = new ArrayList<>();
    try (LineSorter sorter = new LineSorter(20_000)) {
      for (int i = 0; i < 5000; i++) {
        byte[] key = new byte[random.nextInt(3)];
        byte[] text = new byte[i % 1000 == 7 ? 300_000 : random.nextInt(40)];
        random.nextBytes(key);
        random.nextBytes(text);
        lines.add(new Line(key, random.nextInt(2), text));
        sorter.add(lines.get(i));
      }
      sorter.drainTo(sorted::add);
    }
    Collections.sort(lines);
    assertThat(sorted).isEqualTo(lines);
  }
}
