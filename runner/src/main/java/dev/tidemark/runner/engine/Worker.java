package dev.tidemark.runner.engine;

import dev.tidemark.runner.flow.Lane;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A thread that runs tasks. The job's own thread is one. */
final class Worker extends Thread {
  /** The phase that it is asked to help with, or null if it is free. */
  final AtomicReference<@Nullable Phase> assignment = new AtomicReference<>();

  /** The lane of the task that it runs, or null between tasks. */
  volatile @Nullable Lane lane;

  /** For how many ticks on end it has been seen in native code. Only the monitor uses it. */
  int ticksInNative;

  Worker(String name, Consumer<Worker> body) {
    super(() -> body.accept((Worker) Thread.currentThread()), name);
  }
}
