package dev.tidemark.examples;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.util.List;
import java.util.function.Consumer;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.options.PipelineOptionsFactory;
import org.apache.beam.sdk.schemas.Schema;
import org.apache.beam.sdk.transforms.Create;
import org.apache.beam.sdk.transforms.ParDo;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BeamExamplesTest {
  private static final String RUNNER = "--runner=TidemarkRunner";

  @Test
  void minuteCounts() {
    assertThat(printedBy(MinuteCounts::main))
        .containsExactlyInAnyOrder("minute 1: 2", "minute 2: 2");
  }

  @Test
  void earlyCounts() {
    assertThat(printedBy(EarlyCounts::main))
        .containsExactlyInAnyOrder("minute 1: 3", "minute 2: 1");
  }

  @Test
  void lateClick() {
    assertThat(printedBy(LateClick::main))
        .containsExactly(
            "minute 1: 1 EARLY", "minute 1: 1 ON_TIME", "minute 1: 1 LATE", "minute 2: 1 ON_TIME");
  }

  @Test
  void typedRows() {
    assertThat(printedBy(TypedRows::main))
        .containsExactlyInAnyOrder(
            "id=1 name=Ada score=9.5 member=true joined=2024-03-01T09:00:00.000Z",
            "id=2 name=Bo score=null member=false joined=2024-03-02T10:30:00.000Z");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "x,true | cannot read id from \"x\" in \"x,true\"",
        "1,yes | cannot read member from \"yes\"",
        "1 | does not have the fields [id, member]"
      })
  void csvToRowNamesWhatItCannotCast(String line, String message) {
    Schema schema = Schema.builder().addInt64Field("id").addBooleanField("member").build();
    Pipeline pipeline = Pipeline.create(PipelineOptionsFactory.fromArgs(RUNNER).create());
    pipeline
        .apply(Create.of(line))
        .apply(ParDo.of(new TypedRows.CsvToRow(schema)))
        .setRowSchema(schema);

    assertThatThrownBy(() -> pipeline.run().waitUntilFinish()).hasStackTraceContaining(message);
  }

  private static List<String> printedBy(Consumer<String[]> main) {
    PrintStream original = System.out;
    ByteArrayOutputStream printed = new ByteArrayOutputStream();
    System.setOut(new PrintStream(printed, true, UTF_8));
    try {
      main.accept(new String[] {RUNNER});
    } finally {
      System.setOut(original);
    }
    return printed.toString(UTF_8).lines().toList();
  }
}
