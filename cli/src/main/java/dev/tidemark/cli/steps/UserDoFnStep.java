package dev.tidemark.cli.steps;

import dev.tidemark.cli.classpath.ClassPath;
import dev.tidemark.cli.classpath.SourceCompiler;
import dev.tidemark.cli.classpath.SourceCompiler.Source;
import dev.tidemark.cli.expression.Types;
import dev.tidemark.cli.job.Setting;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.coders.KvCoder;
import org.apache.beam.sdk.coders.StringUtf8Coder;
import org.apache.beam.sdk.schemas.NoSuchSchemaException;
import org.apache.beam.sdk.schemas.Schema;
import org.apache.beam.sdk.schemas.SchemaCoder;
import org.apache.beam.sdk.schemas.transforms.Convert;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.MapElements;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.transforms.WithKeys;
import org.apache.beam.sdk.util.common.ReflectHelpers;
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
    config.find("jar").ifPresent(UserDoFnStep::loadJars);
    List<String> compiled =
        config.find("source").map(source -> compile(source, step.plan())).orElse(List.of());
    Setting name = config.get("class");
    DoFn<Object, Object> fn =
        (DoFn<Object, Object>)
            Constructors.call(doFnClass(name, compiled), config.find("args"), name);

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
            outputs.put(tag, results.<Row>get(tag).setRowSchema(Types.parseSchema(schema))));
    return new Outputs(outputs);
  }

  static void loadJars(Setting jars) {
    for (Setting jar : jars.items()) {
      try {
        ClassPath.add(jar.parse(Path::of));
      } catch (UncheckedIOException e) {
        throw jar.mistake("cannot open " + jar.text() + " as a jar");
      }
    }
  }

  /** Several steps may name one file, whose classes must then be loaded once. */
  private static List<String> compile(Setting file, Plan plan) {
    Path path = file.parse(Path::of);
    return plan.compiled()
        .computeIfAbsent(
            path.toAbsolutePath().normalize(),
            unused -> {
              try {
                Source source = new Source(file.text(), Files.readString(path));
                return file.blame(() -> SourceCompiler.load(List.of(source)));
              } catch (IOException e) {
                throw file.mistake("cannot read " + path + " as Java source in UTF-8");
              }
            });
  }

  /** A class of the source file may go by its simple name. */
  private static Class<?> doFnClass(Setting name, List<String> compiled) {
    String binaryName =
        compiled.stream()
            .filter(known -> ("." + known.replace('$', '.')).endsWith("." + name.text()))
            .findFirst()
            .orElse(name.text());
    try {
      Class<?> type = Class.forName(binaryName, true, ReflectHelpers.findClassLoader());
      if (!DoFn.class.isAssignableFrom(type)) {
        throw name.mistake(binaryName + " is not a DoFn");
      }
      return type;
    } catch (ClassNotFoundException | LinkageError e) {
      throw compiled.isEmpty()
          ? name.mistake("cannot load " + binaryName + " from the step's 'jar' or 'source': " + e)
          : name.unknown("class", name.text(), compiled);
    }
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
              WithKeys.<Object, Row>of(row -> row.getValue(key))
                  .withKeyType(TypeDescriptor.of(Object.class)))
          .setCoder(KvCoder.of(keyCoder, step.input().getCoder()));
    }
    if (type == String.class && schema.getFieldCount() == 1) {
      return step.input()
          .apply(
              "Text",
              MapElements.into(TypeDescriptors.strings())
                  .via((Row row) -> String.valueOf(row.<Object>getValue(0))));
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
      return ((PCollection<Row>) output).setRowSchema(declared.orElse(step.schema()));
    }
    if (given.getRawType() == String.class) {
      Schema schema = declared.orElse(Schema.builder().addStringField("element").build());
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
      return objects.setCoder(coder).apply("Rows", Convert.toRows());
    } catch (NoSuchSchemaException e) {
      throw step.config()
          .get("class")
          .mistake("the DoFn must give Rows, Strings or a class with a Beam schema; not " + given);
    }
  }
}
