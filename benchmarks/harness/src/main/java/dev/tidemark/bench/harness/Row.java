package dev.tidemark.bench.harness;

import java.util.List;
import java.util.stream.Stream;

/**
 * A line of the table: a figure of Tidemark's, beside the same figure of other trials. It is met if
 * any of its targets is.
 *
 * @param limit a target for the figure itself, in a row that has nothing beside it
 */
record Row(String id, String work, Trial subject, Figure figure, List<Rival> rivals, Target limit) {
  /** A rival with a result of another name does other work, so the results are not compared. */
  record Rival(String label, Trial trial, Figure figure, Target target) {}

  static Row of(String id, String work, Trial subject) {
    return of(id, work, subject, Figure.PROCESS);
  }

  static Row of(String id, String work, Trial subject, Figure figure) {
    return new Row(id, work, subject, figure, List.of(), Target.NONE);
  }

  /** Beside the same job on another engine. */
  Row beside(Engine peer, Target target) {
    return beside(peer.label(), subject.on(peer), target);
  }

  Row beside(String label, Trial trial, Target target) {
    return beside(new Rival(label, trial, figure, target));
  }

  Row beside(Rival rival) {
    List<Rival> all = Stream.concat(rivals.stream(), Stream.of(rival)).toList();
    return new Row(id, work, subject, figure, all, limit);
  }

  Row atMost(double bound) {
    return new Row(id, work, subject, figure, rivals, Target.atMost(bound));
  }

  Stream<Trial> trials() {
    return Stream.concat(Stream.of(subject), rivals.stream().map(Rival::trial));
  }
}
