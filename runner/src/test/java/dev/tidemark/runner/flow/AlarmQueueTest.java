package dev.tidemark.runner.flow;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

final class AlarmQueueTest {
  @ParameterizedTest
  @ValueSource(longs = {1, 50, 5000})
  void alarmsThatMoveRingOnceInOrderAndOnTime(long grain) {
    Random random = new Random(grain);
    AlarmQueue<Movable> queue = new AlarmQueue<>(grain);
    List<Movable> alarms = Stream.generate(Movable::new).limit(200).toList();
    for (long clock = -1000; clock < 1000; clock += 1 + random.nextInt(40)) {
      for (int moves = 0; moves < 50; moves++) {
        Movable alarm = alarms.get(random.nextInt(alarms.size()));
        alarm.due = random.nextInt(10) == 0 ? Times.NEVER : clock - 20 + random.nextInt(300);
        queue.schedule(alarm);
      }
      long now = clock;
      List<Long> due = alarms.stream().map(Movable::due).filter(at -> at <= now).sorted().toList();

      List<Long> rung = new ArrayList<>();
      for (Movable alarm; (alarm = queue.poll(now)) != null; alarm.due = Times.NEVER) {
        rung.add(alarm.due);
      }

      assertThat(rung).isEqualTo(due);
    }
  }

  private static final class Movable implements Alarm {
    long due = Times.NEVER;
    private long queuedAt = Times.NEVER;

    @Override
    public long due() {
      return due;
    }

    @Override
    public long queuedAt() {
      return queuedAt;
    }

    @Override
    public void queuedAt(long time) {
      queuedAt = time;
    }
  }
}
