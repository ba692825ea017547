package dev.tidemark.runner;

import com.fasterxml.jackson.annotation.JsonIgnore;
import dev.tidemark.runner.inspect.JobListener;
import dev.tidemark.runner.inspect.ViewOptions;
import java.time.InstantSource;
import java.util.List;
import org.apache.beam.sdk.options.Default;
import org.apache.beam.sdk.options.Description;
import org.apache.beam.sdk.options.Hidden;
import org.jspecify.annotations.Nullable;

/** The options of the Tidemark runner. */
public interface TidemarkOptions extends ViewOptions {
  @Description("Threads that compute; 0 is one for each core. More join while user code blocks.")
  @Default.Integer(0)
  int getWorkers();

  void setWorkers(int workers);

  @Description("Keep checkpoints in this directory, and resume from it if it holds one.")
  @Nullable String getCheckpointDir();

  void setCheckpointDir(@Nullable String directory);

  @Description("The time between checkpoints, such as 500ms, 1s or 2m; 0s is after every batch.")
  @Default.String("1s")
  String getCheckpointInterval();

  void setCheckpointInterval(String interval);

  @Description(
      "End a batch when its time is spent. If false, each unbounded source is read until it runs"
          + " dry, so a source that paces itself gives the same batches on every run.")
  @Default.Boolean(true)
  boolean getAdaptiveBatches();

  void setAdaptiveBatches(boolean adaptive);

  @Description(
      "The memory for rows in transit and bounded grouping, past which they spill to disk; 0 is a quarter of the heap.")
  @Default.Long(0)
  long getSpillBytes();

  void setSpillBytes(long bytes);

  /** Listeners that get this job's reports, beside the views that other options switch on. */
  @JsonIgnore
  @Hidden
  @Nullable List<JobListener> getJobListeners();

  void setJobListeners(@Nullable List<JobListener> listeners);

  /** The source of processing time, for tests. A pipeline with a TestStream has its own. */
  @JsonIgnore
  @Hidden
  @Nullable InstantSource getProcessingClock();

  void setProcessingClock(@Nullable InstantSource clock);
}
