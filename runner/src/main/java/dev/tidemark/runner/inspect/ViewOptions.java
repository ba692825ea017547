package dev.tidemark.runner.inspect;

import com.fasterxml.jackson.annotation.JsonIgnore;
import java.util.List;
import org.apache.beam.sdk.options.Default;
import org.apache.beam.sdk.options.Description;
import org.apache.beam.sdk.options.PipelineOptions;
import org.jspecify.annotations.Nullable;

/** The options of the console and the dashboard. */
public interface ViewOptions extends PipelineOptions {
  @Description("Print what each batch wrote, its watermark and its state: table or json.")
  @Nullable String getExplain();

  void setExplain(@Nullable String format);

  @Description("Write what --explain prints to this file, not to standard output.")
  @Nullable String getExplainFile();

  void setExplainFile(@Nullable String file);

  @Description(
      "The most rows of each kind that --explain lists for a step in one batch. By default 20 in a"
          + " table; in JSON 100,000 written rows and 1,000 of the rest.")
  @Nullable Integer getExplainRows();

  void setExplainRows(@Nullable Integer rows);

  @Description("Explain only these keys. A key of several columns matches by any one of them.")
  @Nullable List<String> getExplainKey();

  void setExplainKey(@Nullable List<String> keys);

  @Description("Explain only the steps with these names, or with a name that holds one of them.")
  @Nullable List<String> getExplainStep();

  void setExplainStep(@Nullable List<String> steps);

  @Description("Serve the dashboard on this port; 0 picks a free one.")
  @Nullable Integer getDashboardPort();

  void setDashboardPort(@Nullable Integer port);

  @Description("The address that the dashboard listens on. Any but loopback needs a token.")
  @Default.String("127.0.0.1")
  String getDashboardHost();

  void setDashboardHost(String host);

  @JsonIgnore
  @Description("The secret that the dashboard asks for; by default $TIDEMARK_DASHBOARD_TOKEN.")
  @Nullable String getDashboardToken();

  void setDashboardToken(@Nullable String token);
}
