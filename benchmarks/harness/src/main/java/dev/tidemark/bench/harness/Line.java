package dev.tidemark.bench.harness;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** A row with its measurements: judges it, and writes it as Markdown. */
record Line(Row row, Measurements measured) {
  static final String HEADER =
      """
      | Row | Work | Tidemark | Beside | Ratio | Target | Met |
      |---|---|--:|---|--:|---|---|""";

  enum Verdict {
    MET("yes"),
    SHORT("**no**"),
    NO_TARGET(""),
    /** An engine that the row needs was left out. */
    UNCHECKED("not compared"),
    FAILED("**a run failed**"),
    DIFFERENT("**results differ**");

    private final String text;

    Verdict(String text) {
      this.text = text;
    }

    boolean isFault() {
      return this == FAILED || this == DIFFERENT;
    }
  }

  Verdict verdict() {
    List<Trial> all =
        row.trials()
            .flatMap(t -> Stream.concat(Stream.of(t), Stream.ofNullable(t.witness())))
            .toList();
    if (all.stream().anyMatch(trial -> measured.failed(trial, row.figure()))
        || row.trials().anyMatch(trial -> measured.ran(trial) && median(trial).isEmpty())) {
      return Verdict.FAILED;
    }
    if (!row.trials().allMatch(this::agrees)) {
      return Verdict.DIFFERENT;
    }
    if (!all.stream().allMatch(measured::ran)) {
      return Verdict.UNCHECKED;
    }
    List<Boolean> met = new ArrayList<>();
    if (!row.limit().equals(Target.NONE)) {
      met.add(row.limit().isMetBy(median(row.subject()).orElseThrow()));
    }
    for (Row.Rival rival : row.rivals()) {
      if (!rival.target().equals(Target.NONE)) {
        met.add(rival.target().isMetBy(ratio(rival).orElseThrow()));
      }
    }
    return met.isEmpty() ? Verdict.NO_TARGET : met.contains(true) ? Verdict.MET : Verdict.SHORT;
  }

  /** Whether every run of a trial gave the result of its witness, or else of the row's subject. */
  private boolean agrees(Trial trial) {
    Set<String> results = new HashSet<>(measured.results(trial, row.figure()));
    Trial witness = trial.witness();
    results.addAll(measured.results(witness == null ? row.subject() : witness, row.figure()));
    return results.size() <= 1;
  }

  String markdown() {
    Verdict verdict = verdict();
    return Stream.of(
            "`" + row.id() + "`",
            row.work(),
            figure(row.subject()),
            eachRival("; ", rival -> rival.label() + " " + figure(rival.trial())),
            verdict.isFault() ? "" : eachRival("; ", rival -> text(ratio(rival), "")),
            row.limit() + eachRival(", or ", rival -> rival.target().toString()),
            verdict.text)
        .collect(joining(" | ", "| ", " |"));
  }

  private String eachRival(String separator, Function<Row.Rival, String> cell) {
    return row.rivals().stream().map(cell).collect(joining(separator));
  }

  private OptionalDouble ratio(Row.Rival rival) {
    OptionalDouble subject = median(row.subject());
    OptionalDouble other = median(rival.trial());
    return subject.isPresent() && other.isPresent()
        ? OptionalDouble.of(rival.target().ratio(subject.getAsDouble(), other.getAsDouble()))
        : OptionalDouble.empty();
  }

  private OptionalDouble median(Trial trial) {
    return measured.median(trial, row.figure());
  }

  private String figure(Trial trial) {
    return text(median(trial), " " + row.figure().unit());
  }

  private static String text(OptionalDouble value, String unit) {
    return value.isPresent() ? Numbers.plain(value.getAsDouble()) + unit : "-";
  }
}
