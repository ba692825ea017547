package dev.tidemark.bench.harness;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tidemark.bench.harness.Line.Verdict;
import dev.tidemark.bench.workload.Digest;
import java.util.Map;
import org.junit.jupiter.api.Test;

class LineTest {
  private static final Trial OURS = Trial.of(Engine.TIDEMARK, "job=sum");
  private static final Trial PEER = OURS.on(Engine.JET);
  private static final Row ROW = Row.of("sum", "A sum", OURS).beside(Engine.JET, Target.atLeast(3));

  private final Measurements measured = new Measurements();

  @Test
  void showsMediansAndTheirRatio() {
    ran(OURS, "1:a", 9, 2, 1);
    ran(PEER, "1:a", 7, 6, 30);
    assertThat(new Line(ROW, measured).markdown())
        .isEqualTo("| `sum` | A sum | 2 s | Jet 7 s | 3.5 | at least 3 | yes |");
  }

  @Test
  void fallsShortOfItsTarget() {
    ran(OURS, "1:a", 2);
    ran(PEER, "1:a", 5.9);
    assertThat(verdict(ROW)).isEqualTo(Verdict.SHORT);
  }

  @Test
  void anUpperBoundTurnsTheRatioRound() {
    ran(OURS, "1:a", 5);
    ran(PEER, "1:a", 2);
    Row row = Row.of("sum", "A sum", OURS).beside(Engine.JET, Target.atMost(2));
    assertThat(new Line(row, measured).markdown()).endsWith("| 2.5 | at most 2 | **no** |");
  }

  @Test
  void oneDifferentResultVoidsTheRatio() {
    ran(OURS, "1:a", 1, 1);
    ran(OURS, "1:b", 1);
    ran(PEER, "1:a", 9, 9, 9);
    assertThat(new Line(ROW, measured).markdown())
        .endsWith("Jet 9 s |  | at least 3 | **results differ** |");
  }

  @Test
  void oneFailedRunFailsTheRow() {
    ran(OURS, "1:a", 1, 1);
    measured.add(OURS, Outcome.FAILED);
    ran(PEER, "1:a", 9);
    assertThat(verdict(ROW)).isEqualTo(Verdict.FAILED);
  }

  @Test
  void isNotMetWithoutItsPeer() {
    ran(OURS, "1:a", 1);
    assertThat(verdict(ROW)).isEqualTo(Verdict.UNCHECKED);
  }

  @Test
  void isNotMetWithoutResults() {
    ran(OURS, Digest.EMPTY, 1);
    ran(PEER, Digest.EMPTY, 9);
    assertThat(verdict(ROW)).isEqualTo(Verdict.UNCHECKED);
  }

  @Test
  void aTrialWithNoRivalAnswersToItsWitness() {
    Trial checked = OURS.checkedBy(PEER);
    Row row = Row.of("sum", "A sum", checked).atMost(2);
    ran(checked, "1:a", 1);
    ran(PEER, "1:a", 9);
    assertThat(verdict(row)).isEqualTo(Verdict.MET);
    ran(PEER, "1:b", 9);
    assertThat(verdict(row)).isEqualTo(Verdict.DIFFERENT);
  }

  private Verdict verdict(Row row) {
    return new Line(row, measured).verdict();
  }

  private void ran(Trial trial, String digest, double... seconds) {
    for (double time : seconds) {
      measured.add(trial, new Outcome(Map.of("process", Double.toString(time), "result", digest)));
    }
  }
}
