package dev.tidemark.cli.steps;

import dev.tidemark.cli.classpath.OptionalPart;
import dev.tidemark.cli.job.Setting;
import dev.tidemark.io.parse.InputFormat;
import dev.tidemark.io.sink.OutputFormat;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Every type of step, under the name that job files give it. */
enum StepType {
  Create(Inputs.NONE),
  ReadFromCsv(Inputs.NONE),
  ReadFromJson(Inputs.NONE),
  ReadFromText(Inputs.NONE),
  ReadFromFiles(Inputs.NONE),
  ReadFromStdin(Inputs.NONE),
  ReadFromSocket(Inputs.NONE),
  ReadFromKafka(Inputs.NONE, OptionalPart.KAFKA),
  ReadFromKinesis(Inputs.NONE, OptionalPart.KINESIS),
  ReadFromJdbc(Inputs.NONE, OptionalPart.JDBC),
  MapToFields(Inputs.ONE),
  Filter(Inputs.ONE),
  Explode(Inputs.ONE),
  Partition(Inputs.ONE),
  AssignTimestamps(Inputs.ONE),
  ParDo(Inputs.ONE),
  WindowInto(Inputs.ONE),
  ExtractWindowingInfo(Inputs.ONE),
  Combine(Inputs.ONE),
  Aggregate(Inputs.ONE),
  Flatten(Inputs.MANY),
  Join(Inputs.MANY),
  Sql(Inputs.MANY, OptionalPart.SQL),
  LogForTesting(Inputs.ONE),
  AssertEqual(Inputs.ONE),
  WriteToCsv(Inputs.ONE),
  WriteToJson(Inputs.ONE),
  WriteToText(Inputs.ONE),
  WriteToFiles(Inputs.ONE),
  WriteToStdout(Inputs.ONE),
  WriteToKafka(Inputs.ONE, OptionalPart.KAFKA),
  WriteToJdbc(Inputs.ONE, OptionalPart.JDBC);

  /** How many inputs a step takes. */
  enum Inputs {
    NONE,
    ONE,
    MANY
  }

  final Inputs inputs;
  final @Nullable OptionalPart part;

  StepType(Inputs inputs) {
    this(inputs, null);
  }

  StepType(Inputs inputs, @Nullable OptionalPart part) {
    this.inputs = inputs;
    this.part = part;
  }

  static Optional<StepType> named(String name) {
    return Arrays.stream(values()).filter(type -> type.name().equals(name)).findFirst();
  }

  static StepType of(Setting name) {
    List<String> known = Arrays.stream(values()).map(StepType::name).toList();
    return named(name.text()).orElseThrow(() -> name.unknown("type", name.text(), known));
  }

  /** Adds a step of this type to the pipeline. A class below is loaded only if its case is run. */
  Outputs expand(Step step) {
    return switch (this) {
      case Create -> Outputs.of(Literals.create(step));
      case ReadFromCsv -> Outputs.of(TextSources.files(step, InputFormat.CSV));
      case ReadFromJson -> Outputs.of(TextSources.files(step, InputFormat.JSONL));
      case ReadFromFiles -> Outputs.of(TextSources.files(step, null));
      case ReadFromText -> Outputs.of(TextSources.lines(step));
      case ReadFromStdin -> Outputs.of(TextSources.stdin(step));
      case ReadFromSocket -> Outputs.of(TextSources.socket(step));
      case ReadFromKafka -> KafkaSteps.read(step);
      case ReadFromKinesis -> KinesisStep.read(step);
      case ReadFromJdbc -> Outputs.of(JdbcSteps.read(step));
      case MapToFields -> RowSteps.map(step);
      case Filter -> RowSteps.filter(step);
      case Partition -> RowSteps.partition(step);
      case AssignTimestamps -> RowSteps.assignTimestamps(step);
      case Explode -> Outputs.of(ExplodeStep.expand(step));
      case ParDo -> UserDoFnStep.expand(step);
      case WindowInto -> Outputs.of(Windowing.step(step));
      case ExtractWindowingInfo -> Outputs.of(WindowingInfo.extract(step));
      case Combine -> Outputs.of(CombineStep.expand(step));
      case Aggregate -> Outputs.of(AggregateStep.expand(step));
      case Flatten -> Outputs.of(FlattenStep.expand(step));
      case Join -> Outputs.of(JoinStep.expand(step));
      case Sql -> Outputs.of(SqlSteps.query(step));
      case LogForTesting -> Outputs.of(TestingSteps.log(step));
      case AssertEqual -> Outputs.of(TestingSteps.assertEqual(step));
      case WriteToCsv -> TextSinks.files(step, OutputFormat.CSV);
      case WriteToJson -> TextSinks.files(step, OutputFormat.JSONL);
      case WriteToText -> TextSinks.files(step, OutputFormat.TEXT);
      case WriteToFiles -> TextSinks.files(step, null);
      case WriteToStdout -> TextSinks.stdout(step);
      case WriteToKafka -> KafkaSteps.write(step);
      case WriteToJdbc -> JdbcSteps.write(step);
    };
  }
}
