package dev.tidemark.runner.checkpoint;

import static java.util.Objects.requireNonNull;

import dev.tidemark.runner.exchange.SpillSpace;
import dev.tidemark.runner.flow.CheckpointException;
import dev.tidemark.runner.flow.Commit;
import dev.tidemark.runner.flow.JobContext;
import dev.tidemark.runner.flow.Saved;
import dev.tidemark.runner.flow.StepFailure;
import dev.tidemark.runner.flow.Threads;
import dev.tidemark.runner.flow.Times;
import dev.tidemark.runner.inspect.CheckpointReport;
import dev.tidemark.runner.plan.Work;
import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.joda.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * Resumes a job from its directory, and cuts new checkpoints. State is encoded while the job stands
 * between two batches; another thread writes and syncs it, one checkpoint at a time.
 */
public final class Checkpointer implements Closeable {
  private final JobContext job;
  private final SpillSpace space;
  private final CheckpointDirectory directory;
  private final Map<Participant, StepIdentity> stages = new LinkedHashMap<>();
  private Manifest current = Manifest.NONE;
  private @Nullable Writing writing;

  private record Written(Manifest manifest, CheckpointReport report) {}

  private record Writing(Thread thread, FutureTask<Written> result, List<Commit> commits) {}

  /** Locks the directory. */
  public Checkpointer(Path directory, JobContext job, SpillSpace space) {
    this.job = job;
    this.space = space;
    try {
      this.directory = new CheckpointDirectory(directory);
    } catch (IOException e) {
      throw new CheckpointException(
          "Cannot use the checkpoint directory " + directory + ": " + e, e);
    }
  }

  /**
   * Gives each stage its saved state, and returns the number of the next batch. A checkpoint that
   * does not fit is refused before anything on disk changes.
   */
  public long resume(List<? extends Participant> participants) throws Exception {
    for (Participant stage : participants) {
      // A shuffle is empty between batches.
      if (!(stage.step().work() instanceof Work.Shuffle)) {
        stages.put(stage, StepIdentity.of(stage.step()));
      }
    }
    current = CheckpointDirectory.readChecked(directory.path);
    Map<Participant, Manifest.Part> parts = current.id() == 0 ? Map.of() : match();
    directory.tidy(current);
    job.lastCut = current.id();
    job.lastDurable = current.id();
    for (Map.Entry<Participant, Manifest.Part> entry : parts.entrySet()) {
      Participant stage = entry.getKey();
      Manifest.Part part = entry.getValue();
      long input =
          stage.step().inputs().isEmpty() ? Times.END : part.shown().watermark().getMillis();
      stage.restoreWatermarks(input, part.outputWatermark());
      job.probe(stage.step()).dropped.add(part.dropped());
      try {
        stage.operator().restore(new Saved(part.head(), part.chain().blocks(), part.referred()));
      } catch (CheckpointException e) {
        throw e;
      } catch (Exception e) {
        throw new CheckpointException(
            "Step '%s' cannot resume from %s: %s".formatted(stage.step(), directory.path, e), e);
      }
    }
    return current.batch();
  }

  private Map<Participant, Manifest.Part> match() {
    Map<String, Manifest.Part> saved = partsByName();
    Map<Participant, Manifest.Part> matched = new LinkedHashMap<>();
    stages.forEach(
        (stage, identity) -> {
          Manifest.Part part = saved.remove(identity.name());
          if (part != null) {
            identity.requireSameAs(part.identity(), directory.path);
            matched.put(stage, part);
          } else if (!isGate(identity)) {
            throw differs("it has no step '" + identity.name() + "'");
          }
        });
    for (Manifest.Part part : saved.values()) {
      if (!isGate(part.identity()) || part.shown().stateRows() > 0) {
        throw differs("its step '" + part.identity().name() + "' is not in this one");
      }
    }
    return matched;
  }

  /** A gate comes with a stateless step, and may come and go with it while no rows wait there. */
  private static boolean isGate(StepIdentity identity) {
    return identity.shape().startsWith("Await");
  }

  private CheckpointException differs(String how) {
    return new CheckpointException(
        "The checkpoint in " + directory.path + " is of a different job: " + how);
  }

  private Map<String, Manifest.Part> partsByName() {
    Map<String, Manifest.Part> parts = new LinkedHashMap<>();
    current.parts().forEach(part -> parts.put(part.identity().name(), part));
    return parts;
  }

  /** Whether the job had ended when the latest durable checkpoint was cut. */
  public boolean finished() {
    return current.finished();
  }

  public boolean busy() {
    return writing != null;
  }

  /** Encodes the job's state and starts writing it. Call only if not {@link #busy}. */
  public void cut(long batch, boolean finished) {
    long began = System.nanoTime();
    Map<String, Manifest.Part> before = partsByName();
    Map<Path, Long> deadBytes = current.deadBytes();
    List<OperatorSnapshot> snapshots = new ArrayList<>();
    stages.forEach(
        (stage, identity) -> {
          Manifest.Part part = before.get(identity.name());
          Manifest.Chain chain = part == null ? Manifest.Chain.EMPTY : part.chain();
          boolean rewrite = chain.needsRewriting(deadBytes);
          long dropped = job.probe(stage.step()).dropped.sum();
          try {
            snapshots.add(new OperatorSnapshot(stage, identity, chain, rewrite, dropped));
          } catch (IOException | RuntimeException e) {
            throw StepFailure.of(stage.step(), e);
          }
        });
    snapshots.forEach(part -> part.referred().forEach(block -> space.handOver(block.file())));
    Manifest next =
        new Manifest(++job.lastCut, batch, System.currentTimeMillis(), finished, new ArrayList<>());
    Manifest last = current;
    long paused = System.nanoTime() - began;
    FutureTask<Written> result = new FutureTask<>(() -> write(snapshots, next, last, paused));
    Thread owner = Thread.currentThread();
    Thread thread =
        new Thread(
            () -> {
              result.run();
              LockSupport.unpark(owner);
            },
            "tidemark-checkpoint");
    writing = new Writing(thread, result, job.takeCommits());
    thread.start();
  }

  private Written write(List<OperatorSnapshot> snapshots, Manifest next, Manifest last, long paused)
      throws IOException {
    long began = System.nanoTime();
    Path file = directory.stateFile(next.id());
    long bytes;
    try (FileChannel channel =
        snapshots.stream().anyMatch(OperatorSnapshot::hasRecords)
            ? FileChannel.open(file, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE)
            : null) {
      for (OperatorSnapshot snapshot : snapshots) {
        next.parts().add(snapshot.write(file, channel));
      }
      bytes = channel == null ? 0 : channel.position();
    } catch (IOException e) {
      Files.deleteIfExists(file);
      throw e;
    }
    bytes += directory.publish(next, last);
    return new Written(
        next,
        new CheckpointReport(
            next.id(),
            next.batch(),
            Instant.ofEpochMilli(next.time()),
            bytes,
            TimeUnit.NANOSECONDS.toMillis(paused),
            TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - began)));
  }

  /**
   * If the checkpoint being written has become durable, or after waiting for that, releases what
   * waited for it and returns its report.
   */
  public @Nullable CheckpointReport complete(boolean wait) throws Exception {
    Writing done = writing;
    if (done == null || !(wait || done.result().isDone())) {
      return null;
    }
    done.thread().join();
    writing = null;
    Written written;
    try {
      written = done.result().get();
    } catch (ExecutionException e) {
      Throwable cause = requireNonNull(e.getCause());
      throw new CheckpointException(
          "Cannot write a checkpoint to %s: %s. The last one is still good."
              .formatted(directory.path, cause.getMessage()),
          cause);
    }
    current = written.manifest();
    job.lastDurable = current.id();
    for (Commit commit : done.commits()) {
      commit.run();
    }
    return written.report();
  }

  @Override
  public void close() throws IOException {
    if (writing != null) {
      Threads.join(writing.thread());
    }
    directory.close();
  }
}
