package dev.tidemark.cli.job;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JobFileTest {
  private static final String SECRET = "p4ss: [x, $1\n";

  @Test
  void scalarsKeepTheirValues() {
    Setting list = parse("[1, 2.50, true, no, 007, 12345678901234567890, '3']");

    assertThat(list.plain(Setting::value))
        .isEqualTo(
            List.of(1L, 2.5, true, "no", "007", new BigDecimal("12345678901234567890"), "3"));
    assertThat(list.items().get(1).text()).isEqualTo("2.50");
  }

  @Test
  void aVariableIsNeverReadAsYamlAndNeverShown() {
    Setting job = parse("url: db?password=${PASSWORD}\nwhole: ${PASSWORD}\nplain: $${PASSWORD}");

    assertThat(job.get("url").text()).isEqualTo("db?password=" + SECRET);
    assertThat(job.get("whole").text()).isEqualTo(SECRET);
    assertThat(job.get("plain").text()).isEqualTo("${PASSWORD}");
    assertThatThrownBy(job.get("whole")::count).hasMessageEndingWith("not '${PASSWORD}'");
    assertThat(JobFile.print(job)).doesNotContain("p4ss");
  }

  @Test
  void aMessageThatQuotesPartOfAValueHidesItsVariables() {
    Setting job =
        JobFile.parse("job.yaml", "keep: ${TOKEN} > ${N}", Map.of("TOKEN", "s3cret", "N", "1"));

    assertThat(job.mistake("unknown column 's3cret' in 's3cret > 1'; known: a1, 10"))
        .hasMessage("job.yaml:1: unknown column '${TOKEN}' in '${TOKEN} > ${N}'; known: a1, 10");
  }

  @Test
  void whatIsPrintedReadsBackTheSame() {
    List<String> texts =
        List.of("true", "12", "a: b", "${HOME}", "$${HOME}", " x", "-", "null", "#");
    Setting printed = new Mapping("").put("texts", "", texts).build();

    assertThat(parse(JobFile.print(printed)).get("texts").plain(Setting::value)).isEqualTo(texts);
  }

  @Test
  void anchorsCanBeMerged() {
    Setting job = parse("base: &base {a: 1, b: 2}\nown: {<<: *base, b: 3}");

    assertThat(job.get("own").plain(Setting::value)).isEqualTo(Map.of("a", 1L, "b", 3L));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          b: ${NOT_SET}            | the environment variable NOT_SET is not set
          a: 2                     | 'a' is given twice
          b: c: d                  | not valid YAML
          b: !!java.io.File [x]    | a job file is plain data
          b: &loop [*loop]         | nested more than 64 deep
          """)
  void badYamlIsRefusedWithItsLine(String line, String expected) {
    assertThatThrownBy(() -> parse("a: 1\n" + line))
        .isInstanceOf(Mistake.class)
        .hasMessageStartingWith("job.yaml:2: " + expected);
  }

  @Test
  void aliasesCannotMultiplyWithoutLimit() {
    StringBuilder yaml = new StringBuilder("l0: &l0 [x, x]\n");
    for (int i = 1; i < 24; i++) {
      yaml.append("l%d: &l%1$d [*l%d, *l%2$d]\n".formatted(i, i - 1));
    }

    assertThatThrownBy(() -> parse(yaml.toString()))
        .hasMessageContaining("more than a million values");
  }

  private static Setting parse(String yaml) {
    return JobFile.parse("job.yaml", yaml, Map.of("PASSWORD", SECRET));
  }
}
