package dev.tidemark.cli.steps;

import dev.tidemark.cli.expression.Expression;
import dev.tidemark.cli.expression.Types;
import dev.tidemark.cli.expression.Values;
import dev.tidemark.cli.job.Setting;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.coders.KvCoder;
import org.apache.beam.sdk.coders.StringUtf8Coder;
import org.apache.beam.sdk.schemas.NoSuchSchemaException;
import org.apache.beam.sdk.schemas.Schema;
import org.apache.beam.sdk.schemas.Schema.FieldType;
import org.apache.beam.sdk.schemas.Schema.TypeName;
import org.apache.beam.sdk.schemas.SchemaCoder;
import org.apache.beam.sdk.schemas.transforms.Convert;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.MapElements;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.transforms.WithKeys;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.PCollectionTuple;
import org.apache.beam.sdk.values.Row;
import org.apache.beam.sdk.values.TupleTag;
import org.apache.beam.sdk.values.TupleTagList;
import org.apache.beam.sdk.values.TypeDescriptor;
import org.apache.beam.sdk.values.TypeDescriptors;

/** A ParDo step: the user's own DoFn, from a jar or a source file. */
final class UserDoFnStep {
  private UserDoFnStep() {}

  @SuppressWarnings("unchecked") // The input and the outputs are checked against the DoFn's types.
  static Outputs expand(Step step) {
    Setting config =
        step.config().allow("class", "jar", "source", "args", "key", "output_schema", "outputs");
    Setting name = config.get("class");
    DoFn<Object, Object> fn =
        (DoFn<Object, Object>)
            Constructors.call(UserClasses.doFn(config, step.plan()), config.find("args"), name);

    Map<String, Setting> extra = config.find("outputs").map(Setting::entries).orElse(Map.of());
    TupleTag<Object> main = new TupleTag<>(Outputs.MAIN);
    List<TupleTag<?>> tags = extra.keySet().stream().<TupleTag<?>>map(TupleTag::new).toList();
    PCollectionTuple results =
        ((PCollection<Object>) input(step, fn.getInputTypeDescriptor()))
            .apply("DoFn", ParDo.of(fn).withOutputTags(main, TupleTagList.of(tags)));

    Map<String, PCollection<Row>> outputs = new LinkedHashMap<>();
    outputs.put(Outputs.MAIN, rows(step, results.get(main), fn.getOutputTypeDescriptor()));
    extra.forEach(
        (tag, schema) ->
            outputs.put(
                tag,
                DeclaredRows.check(
                    tag,
                    results.get(tag),
                    Types.parseSchema(schema),
                    schema.place(),
                    "output '" + tag + "'")));
    return new Outputs(outputs);
  }

  /** The rows as the DoFn takes them: as they are, under a key, or as their one text column. */
  private static PCollection<?> input(Step step, TypeDescriptor<?> taken) {
    Schema schema = step.schema();
    Class<?> type = taken.getRawType();
    if (type == KV.class) {
      String key = Step.column(step.config().get("key"), schema);
      Coder<Object> keyCoder = SchemaCoder.coderForFieldType(schema.getField(key).getType());
      return step.input()
          .apply(
              "Keys",
              WithKeys.<Object, Row>of(row -> Values.canonical(row.getValue(key)))
                  .withKeyType(TypeDescriptor.of(Object.class)))
          .setCoder(KvCoder.of(keyCoder, step.input().getCoder()));
    }
    if (step.config().find("key").isPresent()) {
      throw step.config().get("key").mistake("'key' is for a DoFn that takes a KV, not " + taken);
    }
    if (type == String.class && schema.getFieldCount() == 1) {
      Expression text =
          Expression.column(step.config().place(), schema, schema.nameOf(0)).as(FieldType.STRING);
      return step.input()
          .apply(
              "Text",
              MapElements.into(TypeDescriptors.strings())
                  .via((Row row) -> Objects.toString(text.apply(row), "")));
    }
    if (!type.isAssignableFrom(Row.class)) {
      throw step.config()
          .get("class")
          .mistake(
              "the DoFn must take a Row, a KV of the 'key' column and a Row, or a String if there is one column; not "
                  + taken);
    }
    return step.input();
  }

  @SuppressWarnings("unchecked")
  private static PCollection<Row> rows(Step step, PCollection<?> output, TypeDescriptor<?> given) {
    Optional<Schema> declared = step.config().find("output_schema").map(Types::parseSchema);
    if (given.getRawType().isAssignableFrom(Row.class)) {
      return DeclaredRows.check(
          Outputs.MAIN,
          (PCollection<Row>) output,
          declared.orElse(step.schema()),
          step.config().place(),
          "'output_schema'");
    }
    if (given.getRawType() == String.class) {
      Schema schema = declared.orElse(Schema.builder().addStringField("element").build());
      if (schema.getFieldCount() != 1
          || schema.getField(0).getType().getTypeName() != TypeName.STRING) {
        throw step.config()
            .get("output_schema")
            .mistake("a DoFn that gives Strings fills one string column");
      }
      return ((PCollection<String>) output)
          .setCoder(StringUtf8Coder.of())
          .apply(
              "Rows",
              MapElements.into(TypeDescriptors.rows())
                  .via((String text) -> Row.withSchema(schema).addValue(text).build()))
          .setRowSchema(schema);
    }
    try {
      PCollection<Object> objects = (PCollection<Object>) output;
      SchemaCoder<Object> coder =
          (SchemaCoder<Object>) step.plan().pipeline().getSchemaRegistry().getSchemaCoder(given);
      PCollection<Row> rows = objects.setCoder(coder).apply("Rows", Convert.toRows());
      if (declared.isPresent()
          && !Types.describe(declared.get()).equals(Types.describe(rows.getSchema()))) {
        throw step.config()
            .get("output_schema")
            .mistake("the columns of " + given + " are " + Types.describe(rows.getSchema()));
      }
      return rows;
    } catch (NoSuchSchemaException e) {
      throw step.config()
          .get("class")
          .mistake("the DoFn must give Rows, Strings or a class with a Beam schema; not " + given);
    }
  }
}
