package dev.tidemark.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class AggregateTest {
  private static final String WINDOWS = "--time at --window fixed:10s";
  private static final String REPLAY = WINDOWS + " --watermark 5s --batch-rows 1";

  @TempDir Path directory;
  private Path rows;

  /** Holds a port and refuses connections: the address of servers that must not be reached. */
  @AutoClose private final Socket nobody = new Socket();

  @BeforeEach
  void setUp() throws IOException {
    nobody.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
    rows =
        Cli.write(
            directory, "rows.csv", "user,at,amount\na,1,0.1\nb,2,5\na,3,0.2\na,17,1\na,4,7\n");
  }

  @Test
  void printsTheConsoleOfTheThirdBatch() {
    Path words = Cli.write(directory, "words.csv", "word,at\nfoo,17\nbar,15\nbaz,36\n");

    Cli result = Cli.run("aggregate --explain", words, WINDOWS, "--watermark 15s --batch-rows 1");

    assertThat(result.lines())
        .containsSubsequence(
            """
            +----------------------------------------+
            |       WRITES TO SINK (Batch = 2)       |
            +--------------------------+-------------+
            |          window          |    count    |
            +--------------------------+-------------+
            | {10 seconds, 20 seconds} |      2      |
            +--------------------------+-------------+
            |               EVENT TIME               |
            +----------------------------------------+
            | watermark -> 21 seconds                |
            | numDroppedRows -> 0                    |
            +----------------------------------------+
            |               STATE ROWS               |
            +--------------------------+-------------+
            |           key            |    value    |
            +--------------------------+-------------+
            | {30 seconds, 40 seconds} |     {1}     |
            +--------------------------+-------------+
            """
                .lines()
                .toList());
  }

  @Test
  void aFileIsCompleteDataWithSortedResults() {
    Cli result =
        Cli.run("aggregate", rows, WINDOWS, "--key user --agg count,sum:amount,max:amount");

    assertThat(result.lines())
        .containsExactly(
            "window_start,window_end,user,count,sum_amount,max_amount",
            "1970-01-01T00:00:00Z,1970-01-01T00:00:10Z,a,3,7.3,7",
            "1970-01-01T00:00:00Z,1970-01-01T00:00:10Z,b,1,5,5",
            "1970-01-01T00:00:10Z,1970-01-01T00:00:20Z,a,1,1,1");
    assertThat(result.err()).contains("5 rows read, 3 results written, 0 late rows dropped");
  }

  @Test
  void aReplayCountsAndKeepsItsLateRows() {
    Path late = directory.resolve("late.csv");

    Cli result = Cli.run("aggregate", rows, REPLAY, "--late-output", late);

    assertThat(counts(result)).containsExactly("00:3", "10:1");
    assertThat(result.err()).contains("1 late row dropped");
    assertThat(late).hasContent("user,at,amount\na,4,7\n");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          --allowed-lateness 1m                   | 00:3 00:4 10:1
          --allowed-lateness 1m --panes discarding | 00:3 00:1 10:1
          --early 2rows                           | 00:2 00:3 10:1
          --early 2rows --panes discarding        | 00:2 00:1 10:1
          --mode update                           | 00:1 00:2 00:3 10:1
          """)
  void flagsSayWhenResultsComeOut(String flags, String expected) {
    assertThat(counts(Cli.run("aggregate", rows, REPLAY, flags)))
        .containsExactly(expected.split(" "));
  }

  @Test
  void completeModeLeavesTheLatestTableInItsFile() throws IOException {
    Path output = directory.resolve("totals.csv");

    Cli.run("aggregate", rows, REPLAY, "--mode complete --output", output).lines();

    assertThat(counts(new Cli(0, Files.readString(output), ""))).containsExactly("00:4", "10:1");
  }

  @Test
  void readsStandardInput() {
    Cli result =
        Cli.runWithInput(
            "{\"user\":{\"id\":\"a\"}}\n{\"user\":{\"id\":\"a\"}}\n",
            "aggregate - --input-format jsonl --key user.id --format jsonl");

    assertThat(result.lines()).containsExactly("{\"user.id\":\"a\",\"count\":2}");
  }

  @Test
  void aDayLastsAsLongAsItDoesInItsZone() {
    Path local = Cli.write(directory, "local.csv", "at\n2026-03-08 12:00\n");

    assertThat(
            Cli.run("aggregate", local, "--time at --window day --zone America/New_York").lines())
        .contains("2026-03-08T00:00:00-05:00,2026-03-09T00:00:00-04:00,1");
  }

  @Test
  void aBadRowStopsTheJobAndLeavesNoOutput() {
    Path bad = Cli.write(directory, "bad.csv", "at,amount\n1,2\n2,lots\n");
    Path output = directory.resolve("out.csv");

    Cli result = Cli.run("aggregate", bad, WINDOWS, "--agg sum:amount --output", output);

    assertThat(result.failure()).contains("bad.csv", "line 3", "amount", "lots");
    assertThat(directory.toFile().list()).containsExactlyInAnyOrder("rows.csv", "bad.csv");
  }

  @Test
  void rejectsTakeBadRows() {
    Path bad = Cli.write(directory, "bad.csv", "at,amount\n1,2\n2,lots\n");
    Path rejects = directory.resolve("rejects.csv");

    Cli result = Cli.run("aggregate", bad, "--agg sum:amount --rejects", rejects);

    assertThat(result.lines()).containsExactly("sum_amount", "2");
    assertThat(result.err()).contains("1 bad row rejected");
    assertThat(rejects).content().contains("2,lots");
  }

  @Test
  void aSecondRunDoublesNothingInADatabase() throws SQLException {
    String url = "jdbc:sqlite:" + directory.resolve("results.db");
    for (int run = 0; run < 2; run++) {
      Cli.run("aggregate", rows, WINDOWS, "--key user --table totals --output", url).lines();
    }

    try (Connection database = DriverManager.getConnection(url);
        ResultSet totals =
            database.createStatement().executeQuery("SELECT count(*), sum(count) FROM totals")) {
      assertThat(List.of(totals.getInt(1), totals.getInt(2))).containsExactly(3, 5);
    }
  }

  @Test
  void thePrintedJobGivesTheSameResults() {
    String flags =
        REPLAY
            + " --key user --agg count,mean:amount --allowed-lateness 1m --workers 2 --format jsonl";
    String job = String.join("\n", Cli.run("aggregate", rows, flags, "--print-job").lines());

    assertThat(Cli.job(directory, job, "").lines())
        .hasSize(4)
        .isEqualTo(Cli.run("aggregate", rows, flags).lines());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"%s/x?user=u&password=s3cret", "%s/x?user=u&password=s3;cret", "u:s3/cret@%s/x"})
  void thePrintedJobHoldsNoPassword(String address) {
    String url = "jdbc:postgresql://" + address.replace("%s", server());

    Cli result = Cli.run("aggregate", rows, "--output " + url + " --print-job");

    assertThat(result.out())
        .contains("//" + server() + "/x?user=u&password=${DATABASE_PASSWORD}")
        .doesNotContain("cret");
  }

  @Test
  void thePrintedJobHoldsNoKinesisKey() {
    String source =
        "kinesis://rides?region=r&access_key=a1b2&secret_key=c3d4&endpoint=http://" + server();

    Cli result = Cli.run("aggregate " + source, "--window fixed:1s --print-job");

    assertThat(result.out())
        .contains("${KINESIS_ACCESS_KEY}", "${KINESIS_SECRET_KEY}", "region: r")
        .doesNotContain("a1b2", "c3d4");
  }

  @Test
  void anInputIsNeverOverwritten() {
    assertThat(Cli.run("aggregate", rows, "--output", rows).mistake())
        .endsWith("is also an input of this job");
    assertThat(Cli.run("aggregate", rows, REPLAY, "--late-output", rows).mistake())
        .startsWith("--late-output: ");
    assertThat(rows).content().startsWith("user,at,amount\n");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          --windw fixed:1s                     | unknown flag '--windw'; did you mean '--window'?
          --nonsense=1                         | --nonsense: unknown option
          --window fixed:10s                   | --window needs --time
          --time at --window fixed:ten         | --window: 'ten' is not a duration
          --key usr                            | Its columns are: user, at, amount
          --agg median:amount                  | --agg:
          --zone Mars/Olympus                  | --zone:
          --encoding klingon                   | --encoding: unknown encoding
          --workers many                       | --workers
          --batch-rows 1                       | this needs --watermark
          --runner=Spark                       | --runner: unknown runner 'Spark'
          --flinkMaster=SERVER            | needs --runner=FlinkRunner
          --runner=FlinkRunner --explain       | --explain: only the embedded runner
          --runner=FlinkRunner --workers 2     | Flink has --parallelism
          --runner=FlinkRunner --late-output x | --late-output: only the embedded runner
          --runner=FlinkRunner --time at --watermark 1s --batch-rows 1 | --batch-rows: only the embedded runner
          --runner=FlinkRunner --flinkMaster=SERVER | a cluster cannot print here
          --time at --watermark 1s --early 2rows --panes discarding --output jdbc:sqlite::memory: | would overwrite each other
          """)
  void aMistakeGetsOneLine(String flags, String expected) {
    assertThat(Cli.run("aggregate", rows, flags.replace("SERVER", server())).mistake())
        .contains(expected);
  }

  private String server() {
    return "127.0.0.1:" + nobody.getLocalPort();
  }

  /** Each result as the second at which its window starts, and its count. */
  private static List<String> counts(Cli result) {
    return result.lines().stream()
        .skip(1)
        .map(line -> line.substring(17, 19) + ":" + line.substring(line.lastIndexOf(',') + 1))
        .toList();
  }
}
