package dev.tidemark.dstream;

import org.apache.beam.sdk.options.ApplicationNameOptions;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.beam.sdk.options.PipelineOptionsFactory;

/**
 * Lets the first lines of a Spark program stay as they are. Only the name has an effect: where and
 * how a job runs is a matter of pipeline options.
 */
public final class SparkConf {
  private final PipelineOptions options = PipelineOptionsFactory.create();

  public SparkConf setAppName(String name) {
    options.as(ApplicationNameOptions.class).setAppName(name);
    return this;
  }

  /** Ignored; see {@code --workers} and {@code --runner}. */
  public SparkConf setMaster(String master) {
    return this;
  }

  /** Ignored, since Spark's settings tune Spark. */
  public SparkConf set(String key, String value) {
    return this;
  }

  PipelineOptions options() {
    return options;
  }
}
