package dev.tidemark.bench.harness;

import static java.util.stream.Collectors.joining;

import dev.tidemark.bench.harness.Row.Rival;
import dev.tidemark.bench.workload.Digest;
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
    /** An engine that the row needs was left out, or the input was too small to give a result. */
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
    List<Rival> sides = Stream.concat(Stream.of(subject()), row.rivals().stream()).toList();
    if (sides.stream().anyMatch(this::failed)) {
      return Verdict.FAILED;
    }
    if (!sides.stream().allMatch(this::agrees)) {
      return Verdict.DIFFERENT;
    }
    if (!sides.stream().allMatch(this::wasCompared)) {
      return Verdict.UNCHECKED;
    }
    List<Boolean> met = new ArrayList<>();
    if (!row.limit().equals(Target.NONE)) {
      met.add(row.limit().isMetBy(median(subject()).orElseThrow()));
    }
    for (Rival rival : row.rivals()) {
      if (!rival.target().equals(Target.NONE)) {
        met.add(rival.target().isMetBy(ratio(rival).orElseThrow()));
      }
    }
    return met.isEmpty() ? Verdict.NO_TARGET : met.contains(true) ? Verdict.MET : Verdict.SHORT;
  }

  String markdown() {
    Verdict verdict = verdict();
    return Stream.of(
            "`" + row.id() + "`",
            row.work(),
            figure(subject()),
            eachRival("; ", rival -> rival.label() + " " + figure(rival)),
            verdict.isFault() ? "" : eachRival("; ", rival -> text(ratio(rival), "")),
            row.limit() + eachRival(", or ", rival -> rival.target().toString()),
            verdict.text)
        .collect(joining(" | ", "| ", " |"));
  }

  private Rival subject() {
    return new Rival("", row.subject(), row.figure(), row.limit());
  }

  /** The trial whose result a side must give. */
  private Trial reference(Rival side) {
    Trial witness = side.trial().witness();
    if (witness != null) {
      return witness;
    }
    return side.figure().result().equals(row.figure().result()) ? row.subject() : side.trial();
  }

  private boolean failed(Rival side) {
    return measured.failed(side.trial(), side.figure())
        || measured.failed(reference(side), side.figure())
        || (measured.ran(side.trial()) && median(side).isEmpty());
  }

  private boolean agrees(Rival side) {
    Set<String> results = new HashSet<>(measured.results(side.trial(), side.figure()));
    results.addAll(measured.results(reference(side), side.figure()));
    return results.size() <= 1;
  }

  private boolean wasCompared(Rival side) {
    return measured.ran(side.trial())
        && measured.ran(reference(side))
        && !measured.results(side.trial(), side.figure()).contains(Digest.EMPTY);
  }

  private String eachRival(String separator, Function<Rival, String> cell) {
    return row.rivals().stream().map(cell).collect(joining(separator));
  }

  private OptionalDouble ratio(Rival rival) {
    OptionalDouble subject = median(subject());
    OptionalDouble other = median(rival);
    return subject.isPresent() && other.isPresent()
        ? OptionalDouble.of(rival.target().ratio(subject.getAsDouble(), other.getAsDouble()))
        : OptionalDouble.empty();
  }

  private OptionalDouble median(Rival side) {
    return measured.median(side.trial(), side.figure());
  }

  private String figure(Rival side) {
    return text(median(side), " " + side.figure().unit());
  }

  private static String text(OptionalDouble value, String unit) {
    return value.isPresent() ? Numbers.plain(value.getAsDouble()) + unit : "-";
  }
}
