package dev.tidemark.runner.translate;

import static java.util.Objects.requireNonNull;

import dev.tidemark.runner.plan.Edge;
import dev.tidemark.runner.plan.Plan;
import dev.tidemark.runner.plan.Step;
import dev.tidemark.runner.plan.Work;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.coders.CannotProvideCoderException;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.coders.CoderRegistry;
import org.apache.beam.sdk.coders.IterableCoder;
import org.apache.beam.sdk.coders.KvCoder;
import org.apache.beam.sdk.coders.VoidCoder;
import org.apache.beam.sdk.io.BoundedSource;
import org.apache.beam.sdk.io.Read;
import org.apache.beam.sdk.io.UnboundedSource;
import org.apache.beam.sdk.runners.TransformHierarchy.Node;
import org.apache.beam.sdk.testing.TestStream;
import org.apache.beam.sdk.transforms.Combine;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.Flatten;
import org.apache.beam.sdk.transforms.GroupByKey;
import org.apache.beam.sdk.transforms.GroupIntoBatches;
import org.apache.beam.sdk.transforms.Impulse;
import org.apache.beam.sdk.transforms.MapElements;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.transforms.Redistribute;
import org.apache.beam.sdk.transforms.Reshuffle;
import org.apache.beam.sdk.transforms.SerializableFunction;
import org.apache.beam.sdk.transforms.View;
import org.apache.beam.sdk.transforms.reflect.DoFnInvoker;
import org.apache.beam.sdk.transforms.reflect.DoFnInvokers;
import org.apache.beam.sdk.transforms.reflect.DoFnSignature;
import org.apache.beam.sdk.transforms.reflect.DoFnSignatures;
import org.apache.beam.sdk.transforms.windowing.BoundedWindow;
import org.apache.beam.sdk.transforms.windowing.Window;
import org.apache.beam.sdk.transforms.windowing.WindowFn;
import org.apache.beam.sdk.util.SerializableUtils;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.PCollectionView;
import org.apache.beam.sdk.values.PCollectionViews;
import org.apache.beam.sdk.values.TupleTag;
import org.apache.beam.sdk.values.WindowingStrategy;
import org.apache.beam.sdk.values.WindowingStrategy.AccumulationMode;
import org.jspecify.annotations.Nullable;

/** Walks a pipeline once and builds its plan, or refuses a transform by name. */
public final class Translator extends Pipeline.PipelineVisitor.Defaults {
  private final Plan plan = new Plan();
  private final Map<PCollection<?>, Edge> edges = new HashMap<>();
  private final Set<PCollectionView<?>> published = new HashSet<>();
  private final Set<PCollection<?>> asserted = new HashSet<>();
  private final boolean checkpoints;

  private Translator(boolean checkpoints) {
    this.checkpoints = checkpoints;
  }

  /** With {@code checkpoints}, rows wait for one wherever a step needs stable input. */
  public static Plan translate(Pipeline pipeline, boolean checkpoints) {
    Translator translator = new Translator(checkpoints);
    pipeline.traverseTopologically(translator);
    return translator.plan;
  }

  @Override
  public CompositeBehavior enterCompositeTransform(Node node) {
    if (Origins.isAssertion(node)) {
      asserted.addAll(mainCollections(node));
    }
    Work work = node.isRootNode() ? null : nativeWork(node);
    if (work == null) {
      return CompositeBehavior.ENTER_TRANSFORM;
    }
    List<Edge> inputs = mainInputs(node);
    if (work instanceof Work.Shuffle && Origins.gathersFileResults(node)) {
      inputs = List.of(stabilize(node, inputs.get(0)));
    }
    add(node, work, inputs);
    return CompositeBehavior.DO_NOT_ENTER_TRANSFORM;
  }

  @Override
  @SuppressWarnings("unchecked")
  public void visitPrimitiveTransform(Node node) {
    PTransform<?, ?> transform = requireNonNull(node.getTransform());
    if (transform instanceof ParDo.MultiOutput<?, ?> parDo) {
      addParDo(node, (ParDo.MultiOutput<Object, Object>) parDo);
    } else if (!(transform instanceof View.CreatePCollectionView)) {
      add(node, primitiveWork(node, transform), mainInputs(node));
    }
  }

  /** The composites that run better whole than as their expansion. */
  @SuppressWarnings("unchecked")
  private @Nullable Work nativeWork(Node node) {
    PTransform<?, ?> transform = node.getTransform();
    if (transform instanceof Read.Bounded<?> read) {
      return new Work.ReadBounded((BoundedSource<Object>) read.getSource());
    } else if (transform instanceof Read.Unbounded<?> read
        && read.getClass() == Read.Unbounded.class) {
      return new Work.ReadUnbounded(
          (UnboundedSource<Object, UnboundedSource.CheckpointMark>) read.getSource());
    } else if (transform instanceof Reshuffle
        || transform instanceof Redistribute.RedistributeByKey) {
      return new Work.Shuffle(true);
    } else if (transform instanceof Reshuffle.ViaRandomKey
        || transform instanceof Redistribute.RedistributeArbitrarily) {
      return new Work.Shuffle(false);
    } else if (transform instanceof Combine.PerKey<?, ?, ?> combine
        && combine.getFn() instanceof Combine.CombineFn<?, ?, ?> fn
        && combine.getSideInputs().isEmpty()
        && !combine.shouldSkipReplacement()) {
      return combining(node, (Combine.CombineFn<Object, Object, Object>) fn);
    } else if (transform instanceof MapElements
        && requireNonNull(node.getEnclosingNode()).getTransform()
            instanceof GroupIntoBatches.WithShardedKey) {
      return plain(new Substitutes.OneShard());
    }
    return null;
  }

  private @Nullable Work combining(Node node, Combine.CombineFn<Object, Object, Object> fn) {
    try {
      Coder<Object> values =
          requireNonNull(edges.get(mainCollections(node).get(0))).pairCoder().getValueCoder();
      Coder<Object> accumulators = fn.getAccumulatorCoder(getPipeline().getCoderRegistry(), values);
      return new Work.Group(true, new Work.Combiner(fn, Copies.of(fn), accumulators));
    } catch (CannotProvideCoderException e) {
      // Accumulators that cannot be stored are never kept: the expansion groups the rows instead.
      return null;
    }
  }

  @SuppressWarnings("unchecked")
  private static Work primitiveWork(Node node, PTransform<?, ?> transform) {
    if (transform instanceof Impulse) {
      return new Work.Impulse();
    } else if (transform instanceof TestStream<?> stream) {
      return new Work.Script((TestStream<Object>) stream);
    } else if (transform instanceof Window.Assign<?> assign) {
      WindowFn<?, ?> windowFn = requireNonNull(assign.getWindowFn());
      return new Work.Assign(Copies.of((WindowFn<Object, BoundedWindow>) windowFn));
    } else if (transform instanceof Flatten.PCollections) {
      return new Work.Union();
    } else if (transform instanceof GroupByKey) {
      return new Work.Group(true, null);
    }
    throw refusal(node, transform.getClass().getName() + " is a primitive of another runner");
  }

  private void addParDo(Node node, ParDo.MultiOutput<Object, Object> parDo) {
    boolean limitedRead = parDo.getFn().getClass().getName().equals(LimitedReadFn.REPLACES);
    DoFn<Object, Object> fn = limitedRead ? new LimitedReadFn() : parDo.getFn();
    DoFnSignature signature = DoFnSignatures.signatureForDoFn(fn);
    PCollection<?> source = mainCollections(node).get(0);
    List<SerializableFunction<?, ?>> converters =
        signature.processElement().getSchemaElementParameters().isEmpty()
            ? List.of()
            : ParDo.getDoFnSchemaInformation(fn, source).getElementConverters();
    Work.Restrictions restrictions =
        signature.processElement().isSplittable() ? restrictions(fn) : null;
    Work.Apply work =
        new Work.Apply(
            fn, Copies.of(fn), signature, parDo.getSideInputs(), converters, restrictions);
    Edge input = mainInputs(node).get(0);
    if (work.stateful() && input.windowing().needsMerge()) {
      throw refusal(node, "Beam does not define state and timers in windows that still merge");
    }
    if (work.stateful() && !(source.getCoder() instanceof KvCoder)) {
      throw refusal(node, "a stateful DoFn needs key-value pairs with a KvCoder");
    }
    if (!parDo.getSideInputs().isEmpty()) {
      List<PCollectionView<?>> views = List.copyOf(parDo.getSideInputs().values());
      views.forEach(view -> publish(node, view));
      input = insert(node, "AwaitSideInputs", new Work.AwaitViews(views), input);
    }
    if (signature.processElement().requiresStableInput()) {
      input = stabilize(node, input);
    }
    Step step = plan.add(Origins.of(node), work, List.of(input));
    addOutput(step, node, parDo.getMainOutputTag());
    parDo.getAdditionalOutputTags().getAll().forEach(tag -> addOutput(step, node, tag));
  }

  private Work.Restrictions restrictions(DoFn<Object, Object> fn) {
    DoFnInvoker<Object, Object> invoker = DoFnInvokers.invokerFor(fn);
    CoderRegistry coders = getPipeline().getCoderRegistry();
    return new Work.Restrictions(
        invoker.invokeGetRestrictionCoder(coders),
        invoker.invokeGetWatermarkEstimatorStateCoder(coders));
  }

  /** A side input is its rows grouped by window, under their own trigger. */
  private void publish(Node reader, PCollectionView<?> view) {
    if (!published.add(view)) {
      return;
    }
    Edge rows = edges.get(view.getPCollection());
    if (rows == null) {
      throw refusal(reader, "its side input comes from another pipeline");
    }
    String name = rows.producer().name() + "/View";
    String label = rows.producer().label();
    if (view.getViewFn() instanceof PCollectionViews.IsSingletonView
        && rows.windowing().getMode() == AccumulationMode.ACCUMULATING_FIRED_PANES) {
      // Each row is a pane of a Combine that replaces the one before, which need not be kept.
      WindowingStrategy<?, ?> latest =
          rows.windowing().withMode(AccumulationMode.DISCARDING_FIRED_PANES);
      rows =
          plan.add(plumbing(name + "/Latest", label), new Work.Union(), List.of(rows))
              .addOutput(rows.tag(), new Edge.Shape(rows.coder(), latest, rows.bounded()));
    }
    Step group =
        plan.add(plumbing(name + "/Collect", label), new Work.Group(false, null), List.of(rows));
    Coder<?> groups = KvCoder.of(VoidCoder.of(), IterableCoder.of(rows.coder()));
    Edge collected =
        group.addOutput(rows.tag(), new Edge.Shape(groups, rows.windowing(), rows.bounded()));
    plan.add(plumbing(name, label), new Work.Publish(view), List.of(collected));
  }

  private static Step.Origin plumbing(String name, String label) {
    return new Step.Origin(name, label, Step.Role.PLUMBING);
  }

  private Edge stabilize(Node node, Edge input) {
    return checkpoints ? insert(node, "AwaitCheckpoint", new Work.AwaitCheckpoint(), input) : input;
  }

  private Edge insert(Node before, String name, Work work, Edge input) {
    Step.Origin of = Origins.of(before);
    Step.Role role = of.role() == Step.Role.USER ? Step.Role.PLUMBING : of.role();
    return plan.add(new Step.Origin(of.name() + "/" + name, of.label(), role), work, List.of(input))
        .addOutput(input.tag(), input.shape());
  }

  private void add(Node node, Work work, List<Edge> inputs) {
    if (work instanceof Work.Shuffle) {
      // Nothing here needs it, but a pipeline that runs here should not fail on a cluster for this.
      SerializableUtils.serializeToByteArray(inputs.get(0).coder());
    }
    Step step = plan.add(Origins.of(node), work, inputs);
    node.getOutputs().keySet().forEach(tag -> addOutput(step, node, tag));
  }

  private void addOutput(Step step, Node node, TupleTag<?> tag) {
    PCollection<?> rows = requireNonNull(node.getOutputs().get(tag));
    boolean bounded = rows.isBounded() == PCollection.IsBounded.BOUNDED;
    edges.put(
        rows,
        step.addOutput(tag, new Edge.Shape(rows.getCoder(), rows.getWindowingStrategy(), bounded)));
  }

  private List<Edge> mainInputs(Node node) {
    List<Edge> inputs = new ArrayList<>();
    for (PCollection<?> rows : mainCollections(node)) {
      Edge input = requireNonNull(edges.get(rows));
      if (asserted.remove(rows)) {
        input = insert(node, "Recode", plain(new Substitutes.Recode(input.coder())), input);
      }
      inputs.add(input);
    }
    return inputs;
  }

  private static Work plain(DoFn<Object, Object> fn) {
    DoFnSignature signature = DoFnSignatures.signatureForDoFn(fn);
    return new Work.Apply(fn, Copies.of(fn), signature, Map.of(), List.of(), null);
  }

  private static List<PCollection<?>> mainCollections(Node node) {
    Map<TupleTag<?>, PCollection<?>> inputs = new LinkedHashMap<>(node.getInputs());
    inputs.keySet().removeAll(requireNonNull(node.getTransform()).getAdditionalInputs().keySet());
    return List.copyOf(inputs.values());
  }

  private static UnsupportedOperationException refusal(Node node, String reason) {
    return new UnsupportedOperationException(
        "Tidemark cannot run step '" + node.getFullName() + "': " + reason);
  }
}
