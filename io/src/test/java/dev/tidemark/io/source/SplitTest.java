package dev.tidemark.io.source;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tidemark.io.parse.RowFormat;
import dev.tidemark.io.parse.Schemas;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** However a file is split, its parts give the same rows, and the same lines for bad ones. */
class SplitTest {
  private static final RowFormat CSV =
      RowFormat.create().withSchema(Schemas.parse("a,b")).withDelimiter(',');

  @TempDir Path dir;

  @Test
  void quotedNewlinesAreSafeAtEveryOffset() throws IOException {
    String text =
        "\uFEFFTitle\r\na,b\r\n1,\"x\r\n2,y\r\n\"\r\n\"\n\",\"\n\"\n3,\"\"\"\n4,\"\"\"\nbad\n5,6\" nail\n7,\"é,\n\"";
    Path file = Reading.write(dir, "in.csv", text);
    assertThat(Reading.rowsAndRejects(file, CSV))
        .containsExactly("1|x\r\n2,y\r\n", "\n|\n", "3|\"\n4,\"", "!11", "5|6\" nail", "7|é,\n");
    splitAtEveryOffset(file, CSV);
  }

  @Test
  void soAreRandomQuotesAndLineEnds() throws IOException {
    Random random = new Random(5);
    for (int round = 0; round < 25; round++) {
      StringBuilder text = new StringBuilder("a,b\n");
      random.ints(40, 0, 9).forEach(i -> text.append("\"\",,\n\n\rx ".charAt(i)));
      splitAtEveryOffset(Reading.write(dir, round + ".csv", text.toString()), CSV);
    }
  }

  @Test
  void jsonLinesSplitAtEveryOffset() throws IOException {
    splitAtEveryOffset(
        Reading.write(dir, "in.jsonl", "{\"a\":1}\r\n\n{\"b\":\"\\n\"}\n{\n{\"a\":3}"), CSV);
  }

  @Test
  void aLargeFileIsSplitWithLongQuotedAndUnquotedStretches() throws IOException {
    String plain = ("1," + "x".repeat(200) + "\n").repeat(15_000);
    Path file =
        Reading.write(
            dir,
            "in.csv",
            "a,b\n" + plain + "2,\"" + plain.substring(0, 1_500_000) + "\"\nbad\n" + plain);
    CompleteSource<Object> whole = Reading.complete(Reading.source(file, CSV), BadRows.KEEP);
    List<CompleteSource<Object>> parts = whole.split(700_000, Reading.OPTIONS);
    List<Object> records = new ArrayList<>();
    for (CompleteSource<Object> part : parts) {
      records.addAll(Reading.records(part));
    }
    assertThat(parts).hasSizeGreaterThan(10);
    assertThat(Reading.shown(records)).hasSize(30_002).isEqualTo(Reading.rowsAndRejects(file, CSV));
  }

  private static void splitAtEveryOffset(Path path, RowFormat format) throws IOException {
    CompleteSource<Object> whole = Reading.complete(Reading.source(path, format), BadRows.KEEP);
    List<String> expected = Reading.shown(Reading.records(whole));
    InputFile file = whole.slices.get(0).file();
    for (long at = 1; at <= file.size(); at++) {
      CompleteSource<Object> halves =
          whole.withSlices(
              List.of(
                  new CompleteSource.Slice(file, 0, at),
                  new CompleteSource.Slice(file, at, Long.MAX_VALUE)));
      assertThat(Reading.shown(Reading.records(halves)))
          .as("%s split at %d", path, at)
          .isEqualTo(expected);
    }
  }
}
