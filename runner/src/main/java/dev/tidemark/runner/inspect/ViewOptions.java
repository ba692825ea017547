package dev.tidemark.runner.inspect;

import org.apache.beam.sdk.options.Description;
import org.apache.beam.sdk.options.PipelineOptions;
import org.jspecify.annotations.Nullable;

/** The options of the console and the dashboard. */
public interface ViewOptions extends PipelineOptions {
  @Description("Print what each batch wrote, its watermark and its state: table or json.")
  @Nullable String getExplain();

  void setExplain(@Nullable String format);

  @Description("Serve the dashboard on this port; 0 picks a free one.")
  @Nullable Integer getDashboardPort();

  void setDashboardPort(@Nullable Integer port);
}
