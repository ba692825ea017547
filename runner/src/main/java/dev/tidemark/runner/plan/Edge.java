package dev.tidemark.runner.plan;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.coders.KvCoder;
import org.apache.beam.sdk.transforms.windowing.BoundedWindow;
import org.apache.beam.sdk.values.TupleTag;
import org.apache.beam.sdk.values.WindowingStrategy;

/** The rows that one output of a step produces. */
public final class Edge {
  private final Step producer;
  private final TupleTag<?> tag;
  private final Shape shape;
  private final List<Step> consumers = new ArrayList<>();

  /** What is known of an edge's rows. */
  public record Shape(Coder<?> coder, WindowingStrategy<?, ?> windowing, boolean bounded) {}

  Edge(Step producer, TupleTag<?> tag, Shape shape) {
    this.producer = producer;
    this.tag = tag;
    this.shape = shape;
  }

  public Step producer() {
    return producer;
  }

  public TupleTag<?> tag() {
    return tag;
  }

  public Shape shape() {
    return shape;
  }

  @SuppressWarnings("unchecked")
  public Coder<Object> coder() {
    return (Coder<Object>) shape.coder();
  }

  /** The coder of an edge of key-value pairs. */
  @SuppressWarnings("unchecked")
  public KvCoder<Object, Object> pairCoder() {
    return (KvCoder<Object, Object>) shape.coder();
  }

  @SuppressWarnings("unchecked")
  public Coder<BoundedWindow> windowCoder() {
    return (Coder<BoundedWindow>) shape.windowing().getWindowFn().windowCoder();
  }

  public WindowingStrategy<?, ?> windowing() {
    return shape.windowing();
  }

  public boolean bounded() {
    return shape.bounded();
  }

  /** The steps that read this edge; one that reads it twice is listed twice. */
  public List<Step> consumers() {
    return Collections.unmodifiableList(consumers);
  }

  void addConsumer(Step step) {
    consumers.add(step);
  }
}
