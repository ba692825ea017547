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
  record Rival(String label, Trial trial, Target target) {}

  static Row of(String id, String work, Trial subject) {
    return new Row(id, work, subject, Figure.PROCESS, List.of(), Target.NONE);
  }

  Row measuring(Figure other) {
    return new Row(id, work, subject, other, rivals, limit);
  }

  /** Beside the same job on another engine. */
  Row beside(Engine peer, Target target) {
    return beside(peer.label(), subject.on(peer), target);
  }

  Row beside(String label, Trial trial, Target target) {
    List<Rival> all =
        Stream.concat(rivals.stream(), Stream.of(new Rival(label, trial, target))).toList();
    return new Row(id, work, subject, figure, all, limit);
  }

  Row atMost(double bound) {
    return new Row(id, work, subject, figure, rivals, Target.atMost(bound));
  }

  Stream<Trial> trials() {
    return Stream.concat(Stream.of(subject), rivals.stream().map(Rival::trial));
  }
}
