package dev.tidemark.cli;

import org.apache.beam.sdk.options.PipelineOptionsFactory;
import picocli.CommandLine.Command;

/** Loads the classes that most jobs load, for the launcher to archive. */
@Command(name = "warm-up", hidden = true)
final class WarmUpCommand implements Runnable {
  @Override
  public void run() {
    PipelineOptionsFactory.create().getJobName();
  }
}
