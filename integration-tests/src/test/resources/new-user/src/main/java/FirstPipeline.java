import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.io.TextIO;
import org.apache.beam.sdk.options.PipelineOptionsFactory;
import org.apache.beam.sdk.transforms.Count;
import org.apache.beam.sdk.transforms.Create;
import org.apache.beam.sdk.transforms.ToString;

/** A stock Beam program, which knows nothing of Tidemark. */
public class FirstPipeline {
  public static void main(String[] arguments) {
    Pipeline pipeline = Pipeline.create(PipelineOptionsFactory.fromArgs(arguments).create());
    pipeline
        .apply(Create.of("ebb", "flood", "ebb"))
        .apply(Count.perElement())
        .apply(ToString.kvs())
        .apply(TextIO.write().to("counts.txt").withoutSharding());
    System.out.println(pipeline.run().waitUntilFinish());
  }
}
