package dev.tidemark.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the steps of job files do, beyond the subset that {@link BeamYamlTest} compares. */
class StepsTest {
  private static final String ORDERS =
      """
      - type: ReadFromCsv
        config: {path: DIR/orders.csv}
      """;

  @TempDir Path directory;

  @Test
  void javaExpressionsSeeEveryKindOfColumn() {
    assertThat(
            onOrders(
                """
                - type: Filter
                  config: {language: java, keep: 'price != null && price * 2 > 1'}
                - type: MapToFields
                  config:
                    language: java
                    fields:
                      exact: price.multiply(BigDecimal.valueOf(quantity))
                      hour: at.atZone(ZoneOffset.UTC).getHour()
                      word: item.split(" ")
                      size:
                        callable: |
                          public class Size implements java.util.function.Function<org.apache.beam.sdk.values.Row, Integer> {
                            public Integer apply(org.apache.beam.sdk.values.Row row) { return row.getString("item").length(); }
                          }
                - type: Explode
                  config: {fields: word}
                """))
        .containsExactly("exact,hour,word,size", "3.3,10,green,9", "3.3,10,tea,9");
  }

  @Test
  void combineSkipsEmptyCellsAndSumsDecimalsExactly() {
    assertThat(
            onOrders(
                """
                - type: Combine
                  config:
                    combine: {price: sum, mean: {fn: mean, value: price}, rows: count}
                """))
        .containsExactly("price,mean,rows", "1.3,0.65,3");
  }

  @Test
  void failedRowsGoToTheErrorOutput() {
    String job =
        """
        pipeline:
          transforms:
            - {type: Create, config: {elements: ["4", "x"]}}
            - type: MapToFields
              input: Create
              config:
                language: java
                fields: {number: Integer.parseInt(element)}
                error_handling: {output: bad}
            - {type: WriteToText, input: MapToFields, config: {path: DIR/good.txt}}
            - {type: WriteToJson, input: MapToFields.bad, config: {path: DIR/bad.json}}
        """;

    Cli.job(directory, job, "").lines();

    assertThat(directory.resolve("good.txt")).hasContent("4");
    assertThat(directory.resolve("bad.json"))
        .content()
        .contains("{\"failed_row\":{\"element\":\"x\"}", "NumberFormatException");
  }

  @Test
  void withoutErrorHandlingTheFailureNamesTheLineAndTheRow() {
    Cli result =
        Cli.chain(
            directory,
            """
            - {type: Create, config: {elements: [a, c]}}
            - {type: Partition, config: {by: element, outputs: [a]}}
            """);

    assertThat(result.failure())
        .startsWith("job.yaml:5: ")
        .contains("'c' is not one of the outputs", "{\"element\":\"c\"}");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          inner          | a,x a,y
          left           | a,x a,y b, nobody,
          right          | ,lost ,z a,x a,y
          outer          | ,lost ,z a,x a,y b, nobody,
          {outer: [pet]} | ,lost ,z a,x a,y
          """)
  void joinsGiveTheRowsOfSql(String type, String expected) {
    String job =
        """
        pipeline:
          transforms:
            - {type: Create, name: People, config: {elements: [{id: 1, name: a}, {id: 2, name: b}, {name: nobody}]}}
            - type: Create
              name: Pets
              config: {elements: [{owner: 1.0, name: x}, {owner: 1, name: y}, {owner: 3, name: z}, {name: lost}]}
            - type: Join
              input: {person: People, pet: Pets}
              config:
                type: %s
                equalities: [{person: id, pet: owner}]
                fields: {person: [name], pet: {pet: name}}
            - {type: WriteToStdout, input: Join}
        """;

    assertThat(Cli.job(directory, job.formatted(type), "").lines().stream().skip(1))
        .containsExactlyInAnyOrder(expected.split(" "));
  }

  @Test
  void threeInputsJoinOnOneColumn() {
    String job =
        """
        pipeline:
          transforms:
            - {type: Create, name: A, config: {elements: [{id: 1, a: x}, {id: 2, a: y}]}}
            - {type: Create, name: B, config: {elements: [{id: 1, b: p}, {id: 2, b: q}]}}
            - {type: Create, name: C, config: {elements: [{id: 2, c: m}]}}
            - {type: Join, input: {a: A, b: B, c: C}, config: {equalities: id}}
            - {type: WriteToStdout, input: Join}
        """;

    assertThat(Cli.job(directory, job, "").lines())
        .containsExactly("id,a,id0,b,id1,c", "2,y,2,q,2,m");
  }

  @Test
  void anOuterJoinMatchesLaterInputsWhereTheFirstHasNoRow() {
    String job =
        """
        pipeline:
          transforms:
            - {type: Create, name: A, config: {elements: [{id: 1, a: x}]}}
            - {type: Create, name: B, config: {elements: [{id: 2, b: q}]}}
            - {type: Create, name: C, config: {elements: [{id: 2, c: m}]}}
            - type: Join
              input: {a: A, b: B, c: C}
              config: {type: outer, equalities: id, fields: {a: [a], b: [b], c: [c]}}
            - {type: WriteToStdout, input: Join}
        """;

    assertThat(Cli.job(directory, job, "").lines())
        .containsExactlyInAnyOrder("a,b,c", "x,,", ",q,m");
  }

  @Test
  void anErrorOutputThatLeavesItsGroupMustBeReadOutside() {
    String job =
        """
        pipeline:
          transforms:
            - name: Numbers
              output: {good: Parse, bad: Parse.bad}
              transforms:
                - {type: Create, config: {elements: [x]}}
                - type: MapToFields
                  name: Parse
                  input: Create
                  config: {language: java, fields: {n: Long.valueOf(element)}, error_handling: {output: bad}}
            - {type: WriteToStdout, input: Numbers.%s}
        """;

    assertThat(Cli.job(directory, job.formatted("bad"), "").lines()).hasSize(2);
    assertThat(Cli.job(directory, job.formatted("good"), "").mistake())
        .isEqualTo("job.yaml:10: no step reads Parse.bad, so its rows would be lost");
  }

  @Test
  void anOutputTypeConvertsAsFilesReadAndWrite() {
    assertThat(
            onOrders(
                """
                - {type: Filter, config: {keep: quantity == 3}}
                - type: MapToFields
                  config:
                    language: java
                    fields:
                      time: {expression: at, output_type: string}
                      bytes: {expression: item.getBytes(), output_type: string}
                      list: {expression: List.of(quantity), output_type: string}
                      decimal: {expression: new BigDecimal("1e3"), output_type: string}
                      number: {expression: '"2.5"', output_type: number}
                      flag: {expression: '"true"', output_type: boolean}
                """))
        .endsWith("2024-05-01T10:15:00Z,green tea,[3],1000,2.5,true");
  }

  @Test
  void aColumnMayBeCalledValues() {
    String steps =
        """
        - {type: Create, config: {elements: [{Values: 2}]}}
        - {type: MapToFields, config: {language: java, fields: {twice: Values * 2}}}
        """;

    assertThat(Cli.chain(directory, steps).lines()).containsExactly("twice", "4");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          double | {type: Combine, config: {group_by: x, combine: {n: count}}} | 0.0,2 Infinity,1 NaN,1
          float  | {type: Combine, config: {group_by: x, combine: {n: count}}} | 0.0,2 Infinity,1 NaN,1
          double | {type: Filter, config: {keep: x == 0.0}}                    | 0.0 -0.0
          double | {type: Filter, config: {keep: x > 0}}                       | Infinity
          """)
  void zeroHasNoSignAndNotANumberHasNoOrder(String type, String step, String expected) {
    String steps =
        """
        - {type: Create, config: {elements: ["0", "-0", "Infinity", "NaN"]}}
        - {type: MapToFields, config: {language: java, fields: {x: (%s) Double.parseDouble(element)}}}
        - %s
        """;

    assertThat(Cli.chain(directory, steps.formatted(type, step)).lines().stream().skip(1))
        .containsExactlyInAnyOrder(expected.split(" "));
  }

  @Test
  void aSumThatOverflowsIsNamed() {
    String steps =
        """
        - {type: Create, config: {elements: [9223372036854775807, 1]}}
        - {type: Combine, config: {combine: {element: sum}}}
        """;

    assertThat(Cli.chain(directory, steps).failure())
        .isEqualTo("job.yaml:5: the sum 'element' is too large for a long");
  }

  @Test
  void assertEqualComparesNumbersInListsByValue() {
    assertThat(
            onOrders(
                """
                - {type: Filter, config: {keep: quantity == 3}}
                - {type: Combine, config: {combine: {price: group}}}
                - {type: AssertEqual, config: {elements: [{price: [1.10]}]}}
                """))
        .containsExactly("price", "[1.1]");
  }

  @Test
  void sqlIsALanguageOfFilterMapAndCombine() {
    assertThat(
            onOrders(
                """
                - {type: Filter, config: {language: sql, keep: "item LIKE '%tea'"}}
                - {type: MapToFields, config: {language: sql, fields: {kind: "UPPER(SUBSTRING(item, 7)) -- no colour", quantity: quantity}}}
                - {type: Combine, config: {language: sql, group_by: kind, combine: {total: SUM(quantity)}}}
                """))
        .containsExactly("kind,total", "TEA,5");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          default                                                        | ON_TIME:3 LATE:4
          never                                                          | ON_TIME:4
          {repeatedly: {after_count: 2}}                                 | EARLY:2 ON_TIME:4
          {after_watermark: {early: {after_count: 2}, late: {after_count: 1}}} | EARLY:2 ON_TIME:3 LATE:4
          {repeatedly: {after_first: [{after_count: 3}, {after_processing_time: 1d}]}} | EARLY:3 LATE:4
          {repeatedly: {after_all: [{after_count: 1}, {after_count: 2}]}} | EARLY:2 ON_TIME:4
          {after_each: [{after_count: 1}, {repeatedly: {after_count: 3}}]} | EARLY:1 ON_TIME:4
          {repeatedly: {or_finally: {trigger: {after_count: 9}, until: {after_count: 2}}}} | EARLY:2 ON_TIME:4
          """)
  void triggersFireAsWritten(String trigger, String expected) {
    Cli.write(directory, "events.csv", "key,at\na,1\na,2\na,3\nz,15\na,4\n");
    String steps =
        """
        - type: ReadFromCsv
          config: {path: DIR/events.csv, time: at, watermark_delay: 0, batch_rows: 1}
        - {type: Filter, config: {keep: key == "a"}}
        - type: WindowInto
          windowing: {type: fixed, size: 10s, allowed_lateness: 1m, trigger: %s}
        - {type: Combine, config: {combine: {rows: count}}}
        - {type: ExtractWindowingInfo, config: {fields: [pane_timing]}}
        """;

    assertThat(
            Cli.chain(directory, steps.formatted(trigger)).lines().stream()
                .skip(1)
                .map(row -> row.replaceAll("(.*),(.*)", "$2:$1")))
        .containsExactly(expected.split(" "));
  }

  @Test
  void aDayIs24Hours() {
    String steps =
        """
        - {type: Create, config: {elements: ["2024-05-01 01:00", "2024-05-01T23:00:00Z"]}}
        - {type: AssignTimestamps, config: {timestamp: element}}
        - {type: Aggregate, windowing: {type: fixed, size: 1d}}
        """;

    assertThat(Cli.chain(directory, steps).lines())
        .endsWith("2024-05-01T00:00:00Z,2024-05-02T00:00:00Z,2");
  }

  @Test
  void rowsGoIntoADatabaseAndComeBack() {
    String database = "url: 'jdbc:sqlite:DIR/shop.db'";
    String write =
        """
        pipeline:
          type: chain
          source: {type: Create, config: {elements: [{id: 1, name: "o'hara"}, {id: 2, name: bo}]}}
          sink: {type: WriteToJdbc, config: {%s, table: people, key: id}}
        """;
    Cli.job(directory, write.formatted(database), "").lines();

    String read =
        "- {type: ReadFromJdbc, config: {%s, query: SELECT name FROM people WHERE id = 1}}\n";
    assertThat(Cli.chain(directory, read.formatted(database)).lines())
        .containsExactly("name", "o'hara");
  }

  @Test
  void readingAMisspeltDatabaseDoesNotCreateIt() {
    String read =
        "- {type: ReadFromJdbc, config: {url: 'jdbc:sqlite:DIR/shpo.db', table: people}}\n";

    assertThat(Cli.chain(directory, read).failure())
        .startsWith("cannot connect to jdbc:sqlite:shpo.db");
    assertThat(directory.resolve("shpo.db")).doesNotExist();
  }

  @Test
  void assertEqualNamesTheDifference() {
    String steps =
        """
        - {type: Create, config: {elements: [1, 2, 2]}}
        - {type: Filter, config: {keep: element > %d}}
        - {type: AssertEqual, config: {elements: [2, 2]}}
        """;

    assertThat(Cli.chain(directory, steps.formatted(1)).lines())
        .containsExactly("element", "2", "2");
    assertThat(Cli.chain(directory, steps.formatted(0)).failure())
        .isEqualTo("job.yaml:6: the rows differ: unexpected {\"element\":1}");
    assertThat(Cli.chain(directory, steps.formatted(5)).failure())
        .endsWith("missing {\"element\":2}");
  }

  private List<String> onOrders(String steps) {
    Cli.write(
        directory,
        "orders.csv",
        """
        item,quantity,price,at
        green tea,3,1.1,2024-05-01T10:15:00Z
        black tea,2,0.2,2024-05-01T11:00:00Z
        jam,1,,2024-05-01T12:00:00Z
        """);
    return Cli.chain(directory, ORDERS + steps).lines();
  }
}
