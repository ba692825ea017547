package dev.tidemark.io;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.options.PipelineOptionsFactory;

/** Makes and runs the tests' pipelines. */
public final class Pipelines {
  private Pipelines() {}

  /** A pipeline on Beam's own runner, which also checks coders and that no element is changed. */
  public static Pipeline direct() {
    return Pipeline.create(PipelineOptionsFactory.fromArgs("--runner=DirectRunner").create());
  }

  public static Pipeline tidemark(int workers) {
    return Pipeline.create(
        PipelineOptionsFactory.fromArgs(
                "--runner=TidemarkRunner", "--adaptiveBatches=false", "--workers=" + workers)
            .create());
  }

  /** Runs the pipeline, and returns what it wrote to standard output. */
  public static String printedBy(Pipeline pipeline) {
    PrintStream real = System.out;
    ByteArrayOutputStream printed = new ByteArrayOutputStream();
    System.setOut(new PrintStream(printed, false, UTF_8));
    try {
      pipeline.run().waitUntilFinish();
    } finally {
      System.setOut(real);
    }
    return printed.toString(UTF_8);
  }
}
