package dev.tidemark.connectors.kafka;

import dev.tidemark.connectors.internal.Gather;
import dev.tidemark.connectors.internal.Portions;
import java.util.Comparator;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.beam.sdk.coders.StringUtf8Coder;
import org.apache.beam.sdk.coders.VarLongCoder;
import org.apache.beam.sdk.state.StateSpec;
import org.apache.beam.sdk.state.StateSpecs;
import org.apache.beam.sdk.state.ValueState;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.PDone;
import org.jspecify.annotations.Nullable;

/**
 * Packs messages into numbered parcels, lets a checkpoint fix their contents, and commits those
 * that the topic does not have yet. A replay brings the same parcels, so it adds nothing.
 */
final class ExactlyOnce
    extends PTransform<PCollection<KV<Integer, Iterable<KV<byte[], byte[]>>>>, PDone> {
  private static final long serialVersionUID = 1L;
  private static final long PARCEL_BYTES = 1 << 20;

  private final KafkaTopics topic;

  ExactlyOnce(KafkaTopics topic) {
    this.topic = topic;
  }

  @Override
  public PDone expand(PCollection<KV<Integer, Iterable<KV<byte[], byte[]>>>> groups) {
    groups
        .apply(
            "Pack", ParDo.of(new Pack(topic.settings.getOrDefault("transactional.id", "tidemark"))))
        .setCoder(new Parcel.ParcelCoder())
        .apply("AwaitCheckpoint", ParDo.of(new AwaitCheckpoint()))
        .setCoder(new Parcel.ParcelCoder())
        .apply("Gather", new Gather<>())
        .apply("Commit", ParDo.of(new Commit(topic)));
    return PDone.in(groups.getPipeline());
  }

  /** The sender's name is random and lives in state, so a new job never meets an old ledger. */
  static final class Pack extends DoFn<KV<Integer, Iterable<KV<byte[], byte[]>>>, Parcel> {
    private static final long serialVersionUID = 1L;

    @StateId("sender")
    final StateSpec<ValueState<String>> senderSpec = StateSpecs.value(StringUtf8Coder.of());

    @StateId("packed")
    final StateSpec<ValueState<Long>> packedSpec = StateSpecs.value(VarLongCoder.of());

    private final String prefix;

    Pack(String prefix) {
      this.prefix = prefix;
    }

    @ProcessElement
    public void process(
        @Element KV<Integer, Iterable<KV<byte[], byte[]>>> group,
        @StateId("sender") ValueState<String> senderState,
        @StateId("packed") ValueState<Long> packed,
        OutputReceiver<Parcel> out) {
      String sender =
          Objects.requireNonNullElseGet(senderState.read(), () -> prefix + "-" + UUID.randomUUID());
      senderState.write(sender);
      Portions.forEach(
          group.getValue(),
          Parcel::weight,
          PARCEL_BYTES,
          messages -> {
            long number = Objects.requireNonNullElse(packed.read(), 0L);
            packed.write(number + 1);
            out.output(new Parcel(sender, number, messages));
          });
    }
  }

  static final class AwaitCheckpoint extends DoFn<Parcel, Parcel> {
    private static final long serialVersionUID = 1L;

    @RequiresStableInput
    @ProcessElement
    public void process(@Element Parcel parcel, OutputReceiver<Parcel> out) {
      out.output(parcel);
    }
  }

  static final class Commit extends DoFn<KV<Integer, Iterable<Parcel>>, Void> {
    private static final long serialVersionUID = 1L;

    /** By sender. The instances of a sink share one, since a second producer fences the first. */
    private static final Map<String, TopicWriter> WRITERS = new ConcurrentHashMap<>();

    private final KafkaTopics topic;
    private transient @Nullable String sender;

    Commit(KafkaTopics topic) {
      this.topic = topic;
    }

    @ProcessElement
    public void process(@Element KV<Integer, Iterable<Parcel>> group) {
      Portions.forEach(
          group.getValue(),
          Parcel::weight,
          KafkaWrite.WRITE_BYTES,
          parcels -> {
            parcels.sort(Comparator.comparingLong(Parcel::number));
            sender = parcels.get(0).sender();
            WRITERS.computeIfAbsent(sender, name -> new TopicWriter(topic, name)).commit(parcels);
          });
    }

    @Teardown
    public void teardown() {
      TopicWriter writer = sender == null ? null : WRITERS.remove(sender);
      if (writer != null) {
        writer.close();
      }
    }
  }
}
