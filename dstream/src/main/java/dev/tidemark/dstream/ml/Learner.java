package dev.tidemark.dstream.ml;

import dev.tidemark.dstream.Function2;
import dev.tidemark.dstream.JavaDStream;
import dev.tidemark.dstream.JavaDStreamLike;
import dev.tidemark.dstream.Optional;
import dev.tidemark.dstream.Tuple2;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * An immutable model that each batch replaces. It is the state of one key, so checkpoints hold it,
 * and it reaches the rows to predict by a join within the batch.
 */
final class Learner<M> {
  private final AtomicReference<@Nullable M> latest = new AtomicReference<>();

  /** The model before and after each batch. */
  private @Nullable JavaDStream<Tuple2<M, M>> steps;

  void startFrom(M initial) {
    if (steps != null) {
      throw new IllegalStateException("set up the model before trainOn");
    }
    latest.set(initial);
  }

  M latest() {
    M model = latest.get();
    if (model == null) {
      throw new IllegalStateException(
          "Model must be initialized before it is used: set its initial centers or weights");
    }
    return model;
  }

  <X> void trainOn(JavaDStream<X> examples, Function2<M, List<X>, M> update) {
    if (steps != null) {
      throw new IllegalStateException("a model trains on one stream; use union for several");
    }
    M initial = latest();
    steps =
        examples
            .mapToPair(example -> new Tuple2<>(0, example))
            .<Tuple2<M, M>>updateStateByKey(
                (batch, last) -> {
                  M before = last.get()._2;
                  return Optional.of(new Tuple2<>(before, update.call(before, batch)));
                },
                List.of(new Tuple2<>(0, new Tuple2<>(initial, initial))))
            .map(Tuple2::_2);
    AtomicReference<@Nullable M> published = latest;
    steps.foreachBatch(batch -> published.set(batch.get(0)._2));
  }

  JavaDStream<M> models() {
    if (steps == null) {
      throw new IllegalStateException("call trainOn before models()");
    }
    return steps.map(Tuple2::_2);
  }

  /** As in Spark, a batch is learnt before it is predicted only if trainOn was called first. */
  <T, P> JavaDStream<P> predictOn(JavaDStreamLike<T, ?> rows, Function2<M, T, P> predict) {
    M fixed = latest();
    boolean trainedFirst = steps != null;
    return rows.context()
        .lazyStream(
            rows.slideDuration(),
            () ->
                steps == null
                    ? rows.map(row -> predict.call(fixed, row))
                    : steps
                        .mapToPair(step -> new Tuple2<>(0, trainedFirst ? step._2 : step._1))
                        .join(rows.mapToPair(row -> new Tuple2<>(0, row)))
                        .map(pair -> predict.call(pair._2._1, pair._2._2)));
  }
}
