package dev.tidemark.examples;

import dev.tidemark.dstream.Durations;
import dev.tidemark.dstream.JavaStreamingContext;
import dev.tidemark.dstream.Tuple2;
import java.util.Arrays;

/** Counts each second's words from {@code nc -lk 9999}. Arguments: {@code localhost 9999}. */
public final class NetworkWordCount {
  public static void main(String[] args) throws InterruptedException {
    var context = new JavaStreamingContext(Durations.seconds(1));
    context
        .socketTextStream(args[0], Integer.parseInt(args[1]))
        .flatMap(line -> Arrays.asList(line.split(" ")).iterator())
        .mapToPair(word -> new Tuple2<>(word, 1))
        .reduceByKey(Integer::sum)
        .print();
    context.start();
    context.awaitTermination();
  }
}
