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
    Jvm jvm,
    @Nullable Fixture fixture,
    @Nullable Trial before,
    @Nullable Trial witness) {

  /** A trial in the usual JVM, with arguments that are separated by spaces. */
  static Trial of(Engine engine, String words) {
    return new Trial(
        engine,
        Stream.of(words.split(" ", -1)).filter(word -> !word.isEmpty()).toList(),
        Jvm.USUAL,
        null,
        null,
        null);
  }

  /** Adds arguments, which may hold spaces. */
  Trial with(String... more) {
    List<String> all = Stream.concat(arguments.stream(), Stream.of(more)).toList();
    return new Trial(engine, all, jvm, fixture, before, witness);
  }

  Trial on(Engine other) {
    return new Trial(other, arguments, jvm, fixture, before, witness);
  }

  Trial in(Jvm other) {
    return new Trial(engine, arguments, other, fixture, before, witness);
  }

  Trial needing(Fixture needed) {
    return new Trial(engine, arguments, jvm, needed, before, witness);
  }

  Trial reading(DataFile file) {
    return with(file.setting()).needing(file);
  }

  Trial after(Trial first) {
    return new Trial(engine, arguments, jvm, fixture, first, witness);
  }

  Trial checkedBy(Trial other) {
    return new Trial(engine, arguments, jvm, fixture, before, other);
  }

  @Override
  public String toString() {
    return engine.id() + " " + String.join(" ", arguments);
  }
}
