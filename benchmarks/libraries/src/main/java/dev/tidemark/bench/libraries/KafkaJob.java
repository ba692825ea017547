package dev.tidemark.bench.libraries;

import dev.tidemark.bench.beam.BeamJobs;
import dev.tidemark.bench.workload.Events;
import dev.tidemark.bench.workload.Job;
import dev.tidemark.bench.workload.Settings;
import dev.tidemark.bench.workload.Topics;
import dev.tidemark.bench.workload.Windows;
import dev.tidemark.connectors.kafka.KafkaTopics;
import dev.tidemark.connectors.kafka.KafkaWrite;
import dev.tidemark.connectors.log.LogSource;
import java.util.List;
import java.util.concurrent.ExecutionException;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.io.Read;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.transforms.Sum;
import org.apache.beam.sdk.transforms.windowing.FixedWindows;
import org.apache.beam.sdk.transforms.windowing.IntervalWindow;
import org.apache.beam.sdk.transforms.windowing.Window;
import org.apache.beam.sdk.values.KV;
import org.joda.time.Duration;

/** Kafka to windows to Kafka through Tidemark's connector. */
public final class KafkaJob {
  private KafkaJob() {}

  public static void main(String[] arguments) {
    Job.execute(arguments, KafkaJob::run);
  }

  private static void run(Settings settings) throws ExecutionException, InterruptedException {
    Topics topics = new Topics(settings);
    KafkaTopics input = KafkaTopics.of(topics.server(), List.of(Topics.INPUT));
    KafkaTopics output = KafkaTopics.of(topics.server(), List.of(topics.createOutput()));
    Duration disorder = Duration.millis(Events.of(settings).disorder());
    Pipeline pipeline = Pipeline.create(BeamJobs.options(settings));
    pipeline
        .apply(Read.from(LogSource.strings(input).withWatermarkDelay(disorder)))
        .apply(ParDo.of(new Parse()))
        .apply(Window.into(FixedWindows.of(Duration.millis(Windows.of(settings).size()))))
        .apply(Sum.longsPerKey())
        .apply(ParDo.of(new Format()))
        .apply(KafkaWrite.strings(output).atLeastOnce());
    pipeline.run();
    topics.awaitResults();
  }

  static final class Parse extends DoFn<KV<String, String>, KV<String, Long>> {
    @ProcessElement
    public void process(@Element KV<String, String> event, OutputReceiver<KV<String, Long>> out) {
      out.output(KV.of(event.getKey(), Long.valueOf(event.getValue())));
    }
  }

  static final class Format extends DoFn<KV<String, Long>, KV<String, String>> {
    @ProcessElement
    public void process(
        @Element KV<String, Long> sum,
        IntervalWindow window,
        OutputReceiver<KV<String, String>> out) {
      out.output(KV.of(sum.getKey(), window.end().getMillis() + "," + sum.getValue()));
    }
  }
}
