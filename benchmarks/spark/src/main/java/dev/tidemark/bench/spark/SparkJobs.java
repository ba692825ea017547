package dev.tidemark.bench.spark;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.count;
import static org.apache.spark.sql.functions.lit;
import static org.apache.spark.sql.functions.sum;
import static org.apache.spark.sql.functions.window;

import dev.tidemark.bench.workload.Digest;
import dev.tidemark.bench.workload.Job;
import dev.tidemark.bench.workload.Settings;
import java.util.Arrays;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.SparkSession;
import scala.Tuple2;

/** The file jobs on Spark, in local mode on every core. */
public final class SparkJobs {
  /** Given, so that Spark reads the file once, and converts only the columns that it uses. */
  private static final String TAXI_SCHEMA =
      """
      pickup TIMESTAMP, dropoff STRING, passengers STRING, distance STRING, fare DOUBLE, tip STRING,
      tolls STRING, total STRING, color STRING, payment STRING, pickup_zone STRING,
      dropoff_zone STRING, pickup_borough STRING, dropoff_borough STRING""";

  private SparkJobs() {}

  public static void main(String[] arguments) {
    Job.execute(
        arguments,
        settings -> {
          switch (settings.text("job")) {
            case "taxis" -> hourlyFares(settings.text("file"));
            case "words" -> countWords(settings.text("file"));
            case "dstream" -> StreamingJobs.run(configuration(), settings);
            default -> throw settings.unknown("job");
          }
        });
  }

  private static void hourlyFares(String file) {
    session()
        .read()
        .schema(TAXI_SCHEMA)
        .option("header", true)
        .csv(file)
        .groupBy(window(col("pickup"), "1 hour"), col("pickup_borough"))
        .agg(count(lit(1)).as("count"), sum("fare").as("sum_fare"))
        .select("window.start", "window.end", "pickup_borough", "count", "sum_fare")
        .repartition(1)
        .sortWithinPartitions("start", "pickup_borough")
        .write()
        .option("header", true)
        .csv("result.csv");
  }

  /** On RDDs, which is faster here than splitting and grouping in Spark SQL. */
  private static void countWords(String file) {
    new JavaSparkContext(configuration())
        .textFile(file)
        .flatMap(line -> Arrays.asList(line.split(" ", -1)).iterator())
        .mapToPair(word -> new Tuple2<>(word, 1L))
        .reduceByKey(Long::sum, Settings.cores())
        .collect()
        .forEach(count -> Digest.add(count._1(), 0, count._2()));
  }

  private static SparkSession session() {
    return SparkSession.builder().config(configuration()).getOrCreate();
  }

  private static SparkConf configuration() {
    return new SparkConf()
        .setAppName("benchmark")
        .setMaster("local[" + Settings.cores() + "]")
        .set("spark.driver.host", "127.0.0.1")
        .set("spark.driver.bindAddress", "127.0.0.1")
        .set("spark.ui.enabled", "false")
        .set("spark.log.level", "WARN")
        .set("spark.serializer", "org.apache.spark.serializer.KryoSerializer")
        .set("spark.sql.session.timeZone", "UTC")
        .set("spark.sql.shuffle.partitions", Integer.toString(Settings.cores()));
  }
}
