package dev.tidemark.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.apache.beam.sdk.schemas.Schema;
import org.apache.beam.sdk.state.StateSpec;
import org.apache.beam.sdk.state.StateSpecs;
import org.apache.beam.sdk.state.ValueState;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.Row;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The ParDo step. */
class UserDoFnTest {
  private static final String ADA =
      "- {type: Create, config: {elements: [{first: ada, last: king}]}}\n";

  @TempDir Path directory;

  static final class Bracket extends DoFn<String, String> {
    @ProcessElement
    public void process(@Element String text, OutputReceiver<String> out) {
      out.output("<" + text + ">");
    }
  }

  static final class LastFirst extends DoFn<Row, Row> {
    private final int copies;

    LastFirst(int copies) {
      this.copies = copies;
    }

    @ProcessElement
    public void process(@Element Row name, OutputReceiver<Row> out) {
      Schema schema = Schema.builder().addStringField("last").addStringField("first").build();
      for (int i = 0; i < copies; i++) {
        out.output(
            Row.withSchema(schema)
                .addValues(name.getString("last"), name.getString("first"))
                .build());
      }
    }
  }

  static final class FirstOfKey extends DoFn<KV<Object, Row>, Row> {
    @StateId("seen")
    final StateSpec<ValueState<Boolean>> seenSpec = StateSpecs.value();

    @ProcessElement
    public void process(
        @Element KV<Object, Row> keyed,
        @StateId("seen") ValueState<Boolean> seen,
        OutputReceiver<Row> out) {
      if (seen.read() == null) {
        seen.write(true);
        out.output(keyed.getValue());
      }
    }
  }

  @Test
  void aSourceFilesDoFnGetsItsArguments() {
    Cli.write(
        directory,
        "Repeat.java",
        """
        import java.util.List;
        import org.apache.beam.sdk.schemas.Schema;
        import org.apache.beam.sdk.transforms.DoFn;
        import org.apache.beam.sdk.values.Row;

        public class Repeat extends DoFn<String, Row> {
          private final Schema schema;
          private final List<Long> sizes;

          public Repeat(Schema schema, List<Long> sizes) {
            this.schema = schema;
            this.sizes = sizes;
          }

          @ProcessElement
          public void process(@Element String word, OutputReceiver<Row> out) {
            sizes.forEach(size -> out.output(Row.withSchema(schema).addValues(word, size).build()));
          }
        }
        """);
    String steps =
        """
        - {type: Create, config: {elements: [tea]}}
        - type: ParDo
          config:
            class: Repeat
            source: DIR/Repeat.java
            args: {sizes: [1, 2], schema: &columns "word:string,size:long"}
            output_schema: *columns
        """;

    assertThat(Cli.chain(directory, steps).lines()).containsExactly("word,size", "tea,1", "tea,2");
  }

  @Test
  void anEmptyCellIsEmptyTextAndBytesAreDecoded() {
    String steps =
        """
        - {type: Create, config: {elements: [thé, null]}}
        - type: MapToFields
          config:
            language: java
            fields: {bytes: 'element == null ? null : element.getBytes("UTF-8")'}
        """;

    assertThat(Cli.chain(directory, steps + parDo("Bracket")).lines())
        .containsExactlyInAnyOrder("element", "<thé>", "<>");
  }

  @Test
  void equalNumbersShareTheirState() {
    Cli.write(directory, "prices.csv", "price\n1.5\n1.50\n2\n");
    String read =
        "- {type: ReadFromCsv, config: {path: DIR/prices.csv, schema: 'price:decimal'}}\n";

    assertThat(
            Cli.chain(directory, read + parDo("FirstOfKey, key: price")).lines().stream().skip(1))
        .map(Double::valueOf)
        .containsExactlyInAnyOrder(1.5, 2.0);
  }

  @Test
  void rowsAreNeverWrittenUnderOtherColumnsThanTheirOwn() {
    assertThat(
            Cli.chain(directory, ADA + parDo("LastFirst, args: [1], output_schema: 'last,first'"))
                .lines())
        .containsExactly("last,first", "king,ada");
    assertThat(Cli.chain(directory, ADA + parDo("LastFirst, args: [1]")).failure())
        .isEqualTo(
            "job.yaml:5: the DoFn gave a row of {last:string, first:string}, but its 'output_schema' is {first:string, last:string}");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          LastFirst, args: [1], key: element | 'key' is for a DoFn that takes a KV
          LastFirst, args: [null]            | this does not fit the parameter int
          LastFirst                          | takes 0 arguments
          Bracket, output_schema: 'a,b'      | a DoFn that gives Strings fills one string column
          Bracket, output_schema: 'a:long'   | a DoFn that gives Strings fills one string column
          Bracket, jar: missing.jar          | no such file: missing.jar
          """)
  void mistakes(String config, String expected) {
    assertThat(
            Cli.chain(directory, "- {type: Create, config: {elements: [a]}}\n" + parDo(config))
                .mistake())
        .startsWith("job.yaml:5: ")
        .contains(expected);
  }

  /** A step of one of the classes above; further keys may follow its name. */
  private static String parDo(String config) {
    return "- {type: ParDo, config: {class: %s$%s}}\n"
        .formatted(UserDoFnTest.class.getName(), config);
  }
}
