package dev.tidemark.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A job file's mistakes are found before it runs, and named with their line. */
class MistakesTest {
  private static final String PEOPLE =
      "- {type: Create, config: {elements: [{name: ada, age: 36}]}}\n";

  @TempDir Path directory;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          {type: Fliter}                                  | unknown type 'Fliter'; did you mean 'Filter'?
          {type: Filter, config: {kepe: age > 1}}         | unknown key 'kepe'; did you mean 'keep'?
          {type: Filter, confg: {keep: age > 1}}          | unknown key 'confg'; did you mean 'config'?
          {type: Filter}                                  | 'keep' is missing
          {type: Filter, config: {keep: aeg > 1}}         | unknown column 'aeg'; did you mean 'age'?
          {type: Filter, config: {keep: salary > 1}}      | unknown column 'salary'; known: name, age
          {type: Filter, config: {keep: name > 1}}        | cannot compare string with long
          {type: Filter, config: {keep: age}}             | expected true or false, but this gives long
          {type: Filter, config: {keep: age + 1 > 2}}     | set 'language: java' and write an expression like: age + 1 > 2
          {type: Filter, config: {language: python, keep: "name == 'ada' and len(name) > 2"}} | like: "ada".equals(name) && name.length() > 2
          {type: Filter, config: {language: java, keep: nmae.isEmpty()}} | unknown column 'nmae'; did you mean 'name'?
          {type: Filter, config: {language: java, keep: name == "ada"}} | write Objects.equals(name, "ada")
          {type: Filter, config: {language: java, keep: BigDecimal.ONE == BigDecimal.TEN}} | write BigDecimal.ONE.compareTo(BigDecimal.TEN) == 0
          {type: MapToFields, config: {fields: {a: {expression: age, output_type: {type: array, items: string}}}}} | cannot convert long to [string]
          {type: MapToFields, config: {fields: {a: {expression: age, output_type: boolean}}}} | cannot convert long to boolean
          {type: WriteToJdbc, config: {url: 'jdbc:sqlite:DIR/x.db', query: 'SELECT ?, ?', key: name}} | 'key' is for a 'table'
          {type: Filter, config: {language: java, keep: age >}} | not a valid Java expression
          {type: Filter, config: {keep: age > 1, error_handling: {output: bad}}} | no step reads Filter.bad
          {type: Filter, input: Create, config: {keep: age > 1}} | takes no 'input'
          {type: MapToFields, config: {append: true, fields: {age: 1}}} | list it under 'drop'
          {type: Explode, config: {fields: name}}         | 'name' holds string, not a list
          {type: Combine, config: {combine: {age: summ}}} | unknown function 'summ'; did you mean 'sum'?
          {type: Combine, config: {combine: {name: sum}}} | expected a number, but this gives string
          {type: WindowInto, windowing: {type: fixd}}     | did you mean 'fixed'?
          {type: WindowInto, windowing: {type: fixed, size: 1y}} | '1y' is not a duration
          {type: WindowInto, windowing: {type: global, trigger: {after_cont: 1}}} | did you mean 'after_count'?
          {type: Sql, config: {query: SELECT nme FROM PCOLLECTION}} | unknown column 'nme'; did you mean 'name'?
          {type: Sql, config: {query: SELEC 1}}           | Beam SQL refuses this
          {type: ParDo, config: {class: java.lang.String}} | java.lang.String is not a DoFn
          {type: WriteToText, config: {path: DIR/x.txt}}  | plain text takes one column
          {type: Create, config: {elements: [1]}}         | is a source, and cannot read another step
          """)
  void inAStep(String step, String expected) {
    assertThat(Cli.chain(directory, PEOPLE + "- " + step + "\n").mistake())
        .startsWith("job.yaml:5: ")
        .contains(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          {type: LogForTesting, input: Craete}            | unknown step 'Craete'; did you mean 'Create'?
          {type: LogForTesting, input: Create.bad}        | unknown output 'bad'
          {type: LogForTesting}                           | has no input
          {type: Join, input: {a: Create, b: Create}, config: {equalities: [age, {a: name}]}} | a column of two or more inputs
          {type: ReadFromKafka, config: {bootstrap_servers: '127.0.0.1:1', topic: t, format: string, encoding: latin1}} | takes no 'encoding'
          {type: WriteToKafka, input: Numbers, config: {bootstrap_servers: '127.0.0.1:1', topic: t, format: raw, key: element}} | a raw message has no key
          {type: Flatten, input: [Create, Flatten]}       | reads its own output
          {type: Flatten, input: [Create, Numbers]}       | cannot merge rows of {name:string, age:long} with rows of {element:long}
          {type: Join, input: {a: Create, b: Numbers}, config: {equalities: [{a: name, b: element}]}} | cannot match string of a with long of b
          """)
  void inTheWiring(String step, String expected) {
    String steps = PEOPLE + "- {type: Create, name: Numbers, config: {elements: [1]}}\n- " + step;

    assertThat(
            Cli.job(directory, "pipeline:\n  transforms:\n" + steps.indent(4), "--check").mistake())
        .startsWith("job.yaml:5: ")
        .contains(expected);
  }

  @Test
  void inTheOptions() {
    assertThat(Cli.job(directory, "pipeline:\n" + PEOPLE + "options:\n  wokers: 2\n", "").mistake())
        .isEqualTo("job.yaml:4: unknown option 'wokers'; did you mean 'workers'?");
  }

  @Test
  void aSourcesAdviceNamesKeysAndNotFlags() {
    Cli.write(directory, "days.csv", "day\n03/04/2024\n");

    Cli result =
        Cli.chain(directory, "- {type: ReadFromCsv, config: {path: DIR/days.csv, time: day}}\n");

    assertThat(result.err()).contains("'time_format'").doesNotContain("--time-format");
  }

  @Test
  void checkPrintsEachSchemaAndWritesNothing() {
    String steps =
        """
        - {type: Combine, name: Ages, config: {group_by: name, combine: {age: group}}}
        - {type: WriteToCsv, config: {path: DIR/out.csv}}
        """;

    Cli result =
        Cli.job(
            directory,
            "pipeline:\n  type: chain\n  transforms:\n" + (PEOPLE + steps).indent(4),
            "--check");

    assertThat(result.lines())
        .containsExactly("Create: name:string, age:long", "Ages: name:string, age:[long]");
    assertThat(directory.toFile().list()).containsExactly("job.yaml");
  }
}
