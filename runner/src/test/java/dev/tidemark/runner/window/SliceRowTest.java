package dev.tidemark.runner.window;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tidemark.runner.plan.Work;
import dev.tidemark.runner.support.Concatenate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.coders.ListCoder;
import org.apache.beam.sdk.coders.VarIntCoder;
import org.apache.beam.sdk.transforms.Combine;
import org.junit.jupiter.api.Test;

final class SliceRowTest {
  @Test
  void slicesThatComeInAnyOrderGiveEachWindowItsOwnRows() {
    Concatenate fn = new Concatenate();
    @SuppressWarnings({"unchecked", "rawtypes"})
    Fold fold =
        new CombineFold(
            new Work.Combiner(
                (Combine.CombineFn) fn,
                () -> (Combine.CombineFn) fn,
                (Coder) ListCoder.of(VarIntCoder.of())));
    List<Integer> times =
        new ArrayList<>(IntStream.range(0, 2000).map(i -> i / 2).boxed().toList());
    Collections.shuffle(times, new Random(1));
    Slots slots = fold.slots();
    SliceRow row = new SliceRow("key", 0, slots);
    for (int time : times) {
      row.put(time, 0, new Object[] {new ArrayList<>(List.of(time))}, 0, true, slots);
    }
    assertThat(row.size()).isEqualTo(1000);

    row.sort(slots);
    for (int start = 0; start < 1000; start++) {
      row.dropBefore(start, slots);
      List<Integer> expected =
          IntStream.range(2 * start, Math.min(2000, 2 * start + 14))
              .map(i -> i / 2)
              .boxed()
              .toList();
      assertThat(row.sumBefore(start + 7, slots)).isEqualTo(expected);
    }
  }
}
