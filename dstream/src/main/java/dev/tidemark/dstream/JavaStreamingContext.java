package dev.tidemark.dstream;

import dev.tidemark.dstream.internal.flow.Flow;
import dev.tidemark.dstream.internal.flow.Job;
import dev.tidemark.dstream.internal.flow.Outputs;
import dev.tidemark.dstream.internal.source.QueueFeed;
import dev.tidemark.io.source.LineSources;
import java.io.Closeable;
import java.time.InstantSource;
import java.util.Arrays;
import java.util.Collection;
import java.util.Queue;
import java.util.function.Supplier;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.io.UnboundedSource;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.beam.sdk.options.PipelineOptionsFactory;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PBegin;
import org.apache.beam.sdk.values.PCollection;

/**
 * Where a DStream program starts: make streams from the sources here, give them outputs, then call
 * {@link #start}. The job runs on Tidemark unless the pipeline options name another runner.
 */
public final class JavaStreamingContext implements Closeable {
  private final Job job;
  private final Execution execution;
  private StreamingContextState state = StreamingContextState.INITIALIZED;

  public JavaStreamingContext(Duration batchDuration) {
    this(PipelineOptionsFactory.create(), batchDuration);
  }

  public JavaStreamingContext(SparkConf conf, Duration batchDuration) {
    this(conf.options(), batchDuration);
  }

  public JavaStreamingContext(String master, String appName, Duration batchDuration) {
    this(new SparkConf().setMaster(master).setAppName(appName), batchDuration);
  }

  public JavaStreamingContext(PipelineOptions options, Duration batchDuration) {
    this(options, batchDuration, InstantSource.system());
  }

  /** A context whose batches are cut by {@code clock}, which a test can move by hand. */
  public JavaStreamingContext(
      PipelineOptions options, Duration batchDuration, InstantSource clock) {
    if (batchDuration.milliseconds() <= 0) {
      throw new IllegalArgumentException(
          "The batch duration (" + batchDuration + ") must be positive");
    }
    job = new Job(Runners.createPipeline(options), batchDuration.milliseconds(), clock);
    execution = new Execution(job);
  }

  /**
   * Makes a context that resumes from {@code directory}. A checkpoint holds state and no code, so
   * the factory is called on every run.
   */
  public static JavaStreamingContext getOrCreate(
      String directory, Function0<JavaStreamingContext> factory) {
    JavaStreamingContext context;
    try {
      context = factory.call();
    } catch (RuntimeException e) {
      throw e;
    } catch (Exception e) {
      throw new IllegalStateException("cannot create the context: " + e, e);
    }
    context.checkpoint(directory);
    return context;
  }

  /** Lines of UTF-8 text from a TCP server, which may start late and may drop the connection. */
  public JavaReceiverInputDStream<String> socketTextStream(String host, int port) {
    return input("socketTextStream", LineSources.socket(host, port));
  }

  /** The lines of the files that appear in a directory. */
  public JavaDStream<String> textFileStream(String directory) {
    return input("textFileStream", LineSources.directory(directory, true));
  }

  /** One collection from the queue in each batch. Add more later under the queue's own lock. */
  public <T> JavaInputDStream<T> queueStream(Queue<? extends Collection<T>> queue) {
    return queueStream(queue, true);
  }

  /** In each batch, one collection from the queue or all that it has. */
  public <T> JavaInputDStream<T> queueStream(
      Queue<? extends Collection<T>> queue, boolean oneAtATime) {
    return new JavaInputDStream<>(this, job.inputs().read(new QueueFeed<>(queue, oneAtATime)));
  }

  /** A Beam source. Each row joins the batch in which it is read, whatever its timestamp. */
  public <T> JavaInputDStream<T> beamStream(UnboundedSource<T, ?> source) {
    return input("beamStream", source);
  }

  /** A Beam read, such as {@code KafkaIO}. Each row joins the batch in which it is read. */
  public <T> JavaInputDStream<T> beamStream(PTransform<PBegin, PCollection<T>> read) {
    return new JavaInputDStream<>(this, job.inputs().read(read));
  }

  /**
   * A collection of this context's {@link #pipeline}, batched by its own timestamps. Every batch
   * waits for its watermark. Rows from before the start join the first batch, unless the collection
   * is in fixed windows of whole batches.
   */
  public <T> JavaDStream<T> fromPCollection(PCollection<T> rows) {
    return new JavaDStream<>(this, job.inputs().adopt(rows));
  }

  /** As {@link #fromPCollection}, for pairs. */
  public <K, V> JavaPairDStream<K, V> fromPairPCollection(PCollection<KV<K, V>> pairs) {
    return JavaPairDStream.of(this, job.inputs().adopt(pairs));
  }

  /**
   * A stream that is defined only when the context starts, for libraries whose streams depend on
   * calls that are yet to come.
   */
  public <T> JavaDStream<T> lazyStream(Duration slide, Supplier<JavaDStream<T>> definition) {
    return new JavaDStream<>(
        this, Flow.deferred(job, slide.milliseconds(), () -> definition.get().flow));
  }

  @SafeVarargs
  public final <T> JavaDStream<T> union(JavaDStream<T>... streams) {
    return new JavaDStream<>(this, Flow.union(Arrays.stream(streams).map(s -> s.flow).toList()));
  }

  @SafeVarargs
  public final <K, V> JavaPairDStream<K, V> union(JavaPairDStream<K, V>... streams) {
    return new JavaPairDStream<>(
        this, Flow.union(Arrays.stream(streams).map(s -> s.flow).toList()));
  }

  /** The Beam pipeline that {@link #start} runs. */
  public Pipeline pipeline() {
    return job.pipeline();
  }

  /** Keeps checkpoints in a directory, and resumes from it: the same as {@code --checkpointDir}. */
  public synchronized void checkpoint(String directory) {
    if (state != StreamingContextState.INITIALIZED) {
      throw new IllegalStateException("The checkpoint directory must be set before start()");
    }
    pipeline().getOptions().as(Runners.CheckpointOptions.class).setCheckpointDir(directory);
  }

  /** Starts the job and returns. A second call does nothing. */
  public void start() {
    synchronized (this) {
      if (getState() == StreamingContextState.STOPPED) {
        throw new IllegalStateException("StreamingContext has already been stopped");
      }
      if (state == StreamingContextState.ACTIVE) {
        return;
      }
      execution.start();
      state = StreamingContextState.ACTIVE;
    }
    execution.awaitSources();
  }

  public synchronized StreamingContextState getState() {
    return execution.hasEnded() ? StreamingContextState.STOPPED : state;
  }

  /** Waits until the job stops. If it failed, throws with the user's own exception as the cause. */
  public void awaitTermination() throws InterruptedException {
    execution.await(Long.MAX_VALUE);
  }

  /** As {@link #awaitTermination}, but returns false if the job is still running after a time. */
  public boolean awaitTerminationOrTimeout(long millis) throws InterruptedException {
    return execution.await(millis);
  }

  /** Stops reading, outputs all that was read as a last batch, and waits for the end. */
  public void stop() {
    stop(true, true);
  }

  /** As {@link #stop()}; there is no Spark context to keep. */
  public void stop(boolean stopSparkContext) {
    stop();
  }

  /** As {@link #stop()} if graceful. Otherwise the open batch is not output. */
  public void stop(boolean stopSparkContext, boolean stopGracefully) {
    synchronized (this) {
      if (state == StreamingContextState.INITIALIZED) {
        execution.end();
      }
      state = StreamingContextState.STOPPED;
      job.close("stopping");
    }
    if (Outputs.isInAction()) {
      // The job cannot end while one of its actions waits for that.
      new Thread(() -> execution.stop(stopGracefully), "tidemark-dstream-stop").start();
    } else {
      execution.stop(stopGracefully);
    }
  }

  @Override
  public void close() {
    stop();
  }

  <T> JavaReceiverInputDStream<T> input(String operation, UnboundedSource<T, ?> source) {
    return new JavaReceiverInputDStream<>(this, job.inputs().read(operation, source));
  }
}
