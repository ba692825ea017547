package dev.tidemark.bench.beam;

import dev.tidemark.bench.workload.Digest;
import dev.tidemark.bench.workload.Ledger;
import dev.tidemark.bench.workload.Settings;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.io.TextIO;
import org.apache.beam.sdk.transforms.Count;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.GroupByKey;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.transforms.Sum;
import org.apache.beam.sdk.transforms.WithKeys;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.TypeDescriptors;

/** The bounded jobs over text files. */
final class FileJobs {
  private FileJobs() {}

  static void countWords(Pipeline pipeline, Settings settings) {
    lines(pipeline, settings)
        .apply("Words", ParDo.of(new Words()))
        .apply(Count.perElement())
        .apply("Digest", ParDo.of(new DigestTotals()));
  }

  static void group(Pipeline pipeline, Settings settings) {
    keyed(pipeline, settings)
        .apply(GroupByKey.create())
        .apply("Digest", ParDo.of(new DigestGroups()));
  }

  static void combine(Pipeline pipeline, Settings settings) {
    keyed(pipeline, settings)
        .apply("Weigh", ParDo.of(new Weigh()))
        .apply(Sum.longsPerKey())
        .apply("Digest", ParDo.of(new DigestTotals()));
  }

  private static PCollection<KV<String, String>> keyed(Pipeline pipeline, Settings settings) {
    boolean hot = settings.has("hot");
    return lines(pipeline, settings)
        .apply(
            WithKeys.<String, String>of(line -> Ledger.key(line, hot))
                .withKeyType(TypeDescriptors.strings()));
  }

  private static PCollection<String> lines(Pipeline pipeline, Settings settings) {
    return pipeline.apply(TextIO.read().from(settings.text("file")));
  }

  static final class Words extends DoFn<String, String> {
    @ProcessElement
    public void process(@Element String line, OutputReceiver<String> out) {
      for (String word : line.split(" ", -1)) {
        out.output(word);
      }
    }
  }

  static final class Weigh extends DoFn<KV<String, String>, KV<String, Long>> {
    @ProcessElement
    public void process(@Element KV<String, String> line, OutputReceiver<KV<String, Long>> out) {
      out.output(KV.of(line.getKey(), Ledger.weight(line.getValue())));
    }
  }

  static final class DigestTotals extends DoFn<KV<String, Long>, Void> {
    @ProcessElement
    public void process(@Element KV<String, Long> total) {
      Digest.add(total.getKey(), 0, total.getValue());
    }
  }

  static final class DigestGroups extends DoFn<KV<String, Iterable<String>>, Void> {
    @ProcessElement
    public void process(@Element KV<String, Iterable<String>> group) {
      long total = 0;
      for (String line : group.getValue()) {
        total += Ledger.weight(line);
      }
      Digest.add(group.getKey(), 0, total);
    }
  }
}
