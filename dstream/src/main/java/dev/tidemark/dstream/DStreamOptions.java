package dev.tidemark.dstream;

import java.util.List;
import org.apache.beam.sdk.options.Default;
import org.apache.beam.sdk.options.Description;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.beam.sdk.options.PipelineOptionsRegistrar;

/** The pipeline options of a DStream program, on any runner. */
public interface DStreamOptions extends PipelineOptions {
  @Description("End the job after this many batches of a DStream program; 0 is never.")
  @Default.Long(0)
  long getStopAfterBatches();

  void setStopAfterBatches(long batches);

  /** Makes the options known to Beam. */
  final class Registrar implements PipelineOptionsRegistrar {
    @Override
    public Iterable<Class<? extends PipelineOptions>> getPipelineOptions() {
      return List.of(DStreamOptions.class);
    }
  }
}
