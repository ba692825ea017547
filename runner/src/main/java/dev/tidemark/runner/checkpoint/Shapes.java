package dev.tidemark.runner.checkpoint;

import dev.tidemark.runner.plan.Step;
import dev.tidemark.runner.plan.Work;
import java.util.List;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.coders.SerializableCoder;
import org.apache.beam.sdk.coders.StructuredCoder;
import org.apache.beam.sdk.schemas.Schema;
import org.apache.beam.sdk.schemas.SchemaCoder;
import org.apache.beam.sdk.state.StateSpec;
import org.apache.beam.sdk.transforms.Combine;
import org.apache.beam.sdk.transforms.display.DisplayData;
import org.apache.beam.sdk.transforms.reflect.DoFnSignature;
import org.apache.beam.sdk.transforms.reflect.DoFnSignatures;
import org.apache.beam.sdk.transforms.windowing.AfterPane;
import org.apache.beam.sdk.transforms.windowing.AfterProcessingTime;
import org.apache.beam.sdk.transforms.windowing.Trigger;
import org.apache.beam.sdk.values.WindowingStrategy;
import org.jspecify.annotations.Nullable;

/**
 * Puts into words all that decides how a step's state is encoded. Checkpoints store the words, so a
 * change to them refuses those that users have.
 */
final class Shapes {
  private Shapes() {}

  static String of(Step step) {
    Work work = step.work();
    StringJoiner shape = new StringJoiner("; ").add(work.getClass().getSimpleName());
    if (step.inputs().isEmpty()) {
      shape.add("rows " + describe(step.output().coder()));
    } else {
      shape.add("rows " + describe(step.input().coder())).add(describe(step.input().windowing()));
    }
    if (work instanceof Work.ReadUnbounded read) {
      shape.add("marks " + describe(read.source().getCheckpointMarkCoder()));
    } else if (work instanceof Work.Group group && group.combiner() != null) {
      shape.add("accumulators " + describe(group.combiner().accumulatorCoder()));
    } else if (work instanceof Work.Apply apply) {
      describe(apply, shape);
    }
    return shape.toString();
  }

  private static void describe(Work.Apply apply, StringJoiner shape) {
    DoFnSignature signature = apply.signature();
    new TreeMap<>(signature.stateDeclarations())
        .forEach(
            (id, state) ->
                shape.add(
                    "state %s %s%s"
                        .formatted(
                            id,
                            state.stateType().getRawType().getSimpleName(),
                            DoFnSignatures.getStateSpecOrThrow(state, apply.fn())
                                .match(new StateCoders()))));
    new TreeMap<>(signature.timerDeclarations())
        .forEach(
            (id, timer) ->
                shape.add(
                    id
                        + " "
                        + DoFnSignatures.getTimerSpecOrThrow(timer, apply.fn()).getTimeDomain()));
    new TreeMap<>(signature.timerFamilyDeclarations())
        .forEach(
            (id, family) ->
                shape.add(
                    id
                        + " "
                        + DoFnSignatures.getTimerFamilySpecOrThrow(family, apply.fn())
                            .getTimeDomain()));
    if (apply.restrictions() != null) {
      shape.add("restrictions " + describe(apply.restrictions().coder()));
    }
  }

  private static final class StateCoders extends StateSpec.Cases.WithDefault<String> {
    @Override
    protected String dispatchDefault() {
      return "";
    }

    @Override
    public String dispatchValue(Coder<?> coder) {
      return "(" + describe(coder) + ")";
    }

    @Override
    public String dispatchBag(Coder<?> coder) {
      return dispatchValue(coder);
    }

    @Override
    public String dispatchOrderedList(Coder<?> coder) {
      return dispatchValue(coder);
    }

    @Override
    public String dispatchSet(Coder<?> coder) {
      return dispatchValue(coder);
    }

    @Override
    public String dispatchCombining(Combine.CombineFn<?, ?, ?> fn, Coder<?> coder) {
      return dispatchValue(coder);
    }

    @Override
    public String dispatchMap(Coder<?> keys, Coder<?> values) {
      return dispatchValue(keys) + dispatchValue(values);
    }

    @Override
    public String dispatchMultimap(Coder<?> keys, Coder<?> values) {
      return dispatchMap(keys, values);
    }
  }

  /** A coder's own {@code toString()} may hold an address or a random id, so it is not used. */
  private static String describe(@Nullable Coder<?> coder) {
    if (coder == null) {
      return "none";
    } else if (coder instanceof SchemaCoder<?> rows) {
      return describe(rows.getSchema());
    } else if (coder instanceof SerializableCoder<?> serialized) {
      return "SerializableCoder(" + serialized.getRecordType().getName() + ")";
    }
    // The coder of a join's rows has its inputs' coders as components, but not as arguments.
    List<? extends Coder<?>> parts =
        coder instanceof StructuredCoder<?> whole
            ? whole.getComponents()
            : coder.getCoderArguments();
    return parts.stream()
        .map(Shapes::describe)
        .collect(Collectors.joining(", ", coder.getClass().getSimpleName() + "(", ")"))
        .replace("()", "");
  }

  private static String describe(Schema schema) {
    return schema.getFields().stream()
        .map(field -> field.getName() + ":" + describe(field.getType()))
        .collect(Collectors.joining(", ", "Row(", ")"));
  }

  private static String describe(Schema.@Nullable FieldType type) {
    if (type == null) {
      return "";
    }
    Schema row = type.getRowSchema();
    Schema.LogicalType<?, ?> logical = type.getLogicalType();
    return (row == null ? type.getTypeName().name() : describe(row))
        + (type.getNullable() ? "?" : "")
        + (logical == null ? "" : " " + logical.getIdentifier())
        + Stream.of(type.getCollectionElementType(), type.getMapKeyType(), type.getMapValueType())
            .filter(Objects::nonNull)
            .map(inner -> "<" + describe(inner) + ">")
            .collect(Collectors.joining());
  }

  private static String describe(WindowingStrategy<?, ?> windowing) {
    String settings =
        DisplayData.from(windowing.getWindowFn()).items().stream()
            .map(item -> item.getKey() + "=" + item.getValue())
            .sorted()
            .collect(Collectors.joining(", "));
    return String.join(
        "; ",
        "windows " + windowing.getWindowFn().getClass().getSimpleName() + "(" + settings + ")",
        "trigger " + describe(windowing.getTrigger()),
        "allowed lateness " + windowing.getAllowedLateness().getMillis() + " ms",
        windowing.getMode().name(),
        "pane times " + windowing.getTimestampCombiner());
  }

  private static String describe(Trigger trigger) {
    String settings =
        trigger instanceof AfterPane || trigger instanceof AfterProcessingTime
            ? trigger.toString()
            : trigger.getClass().getSimpleName();
    return trigger.subTriggers().stream()
        .map(Shapes::describe)
        .collect(Collectors.joining(", ", settings + "(", ")"))
        .replace("()", "");
  }
}
