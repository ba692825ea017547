package dev.tidemark.bench.harness;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One job on one engine. Rows of a suite that name equal trials share their runs.
 *
 * @param before a trial that leaves this one its working directory, and is not measured
 * @param witness a trial that is run once to give the right result, where the row has no other
 */
record Trial(
    Engine engine,
    List<String> arguments,
    String heap,
    @Nullable Fixture fixture,
    @Nullable Trial before,
    @Nullable Trial witness) {

  /** A trial in a heap of 1 GB, with arguments that are separated by spaces. */
  static Trial of(Engine engine, String words) {
    return new Trial(engine, List.of(words.split(" ", -1)), "1g", null, null, null);
  }

  /** Adds arguments, which may hold spaces. */
  Trial with(String... more) {
    List<String> all = Stream.concat(arguments.stream(), Stream.of(more)).toList();
    return new Trial(engine, all, heap, fixture, before, witness);
  }

  Trial on(Engine other) {
    return new Trial(other, arguments, heap, fixture, before, witness);
  }

  Trial inHeap(String size) {
    return new Trial(engine, arguments, size, fixture, before, witness);
  }

  Trial needing(Fixture needed) {
    return new Trial(engine, arguments, heap, needed, before, witness);
  }

  Trial after(Trial first) {
    return new Trial(engine, arguments, heap, fixture, first, witness);
  }

  Trial checkedBy(Trial other) {
    return new Trial(engine, arguments, heap, fixture, before, other);
  }

  @Override
  public String toString() {
    return engine.id() + " " + String.join(" ", arguments);
  }
}
