import dev.tidemark.dstream.Durations;
import dev.tidemark.dstream.JavaStreamingContext;
import dev.tidemark.dstream.Tuple2;
import java.util.ArrayDeque;
import java.util.List;

/** Counts the words of three batches into directories whose names start with its argument. */
public class WordCount {
  public static void main(String[] arguments) throws Exception {
    JavaStreamingContext context = new JavaStreamingContext(Durations.seconds(1));
    List<List<String>> batches =
        List.of(List.of("ebb and flood", "ebb"), List.of("slack"), List.of("flood and flood"));
    context
        .queueStream(new ArrayDeque<>(batches))
        .flatMap(line -> List.of(line.split(" ")).iterator())
        .mapToPair(word -> new Tuple2<>(word, 1))
        .reduceByKey(Integer::sum)
        .saveAsTextFiles(arguments[0], "out");
    context.start();
    context.awaitTermination();
  }
}
