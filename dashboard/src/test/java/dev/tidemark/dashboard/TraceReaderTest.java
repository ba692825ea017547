package dev.tidemark.dashboard;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TraceReaderTest {
  /** Written by the first release. Every later one must open it, so it is never written anew. */
  static final Path FORMAT_1 = Path.of("src/test/resources/format-1.jsonl");

  @TempDir Path directory;

  private History read(String text) throws IOException {
    return TraceReader.read(Files.writeString(directory.resolve("run.jsonl"), text));
  }

  @Test
  void formatOneOpens() {
    History.Status status = TraceReader.read(FORMAT_1).status();

    assertThat(status.state()).isEqualTo("SAVED");
    assertThat(status.written()).isEqualTo(3);
    assertThat(status.dropped().values()).containsExactly(1L);
  }

  @Test
  void aTraceThatAWindowsShellRedirectedOpens() throws IOException {
    String text = Files.readString(FORMAT_1).replace("\n", "\r\n");
    Path file = Files.writeString(directory.resolve("run.jsonl"), text, StandardCharsets.UTF_16);

    assertThat(TraceReader.read(file).status().written()).isEqualTo(3);
  }

  @Test
  void theLastLineOfAKilledJobIsLeftOutWhereverItWasCut() throws IOException {
    String first = Files.readAllLines(FORMAT_1).get(0) + "\n";
    String second = Files.readAllLines(FORMAT_1).get(1);
    for (int length = 1; length < second.length(); length += 7) {
      History history = read(first + second.substring(0, length));
      assertThat(history.status().latest().get("batch").asInt()).isZero();
      assertThat(history.after(0).get("notice").asText()).contains("incomplete");
    }
  }

  @Test
  void whatIsNotATraceIsRefusedWithItsLine() throws IOException {
    String trace = Files.readString(FORMAT_1);
    String first = trace.substring(0, trace.indexOf('\n') + 1);

    assertRefused(first + "hello\n" + trace, "run.jsonl:2: this is not a line of --explain=json");
    assertRefused("{\"fare\": 7}\n", "run.jsonl:1: this is not a line");
    assertRefused(trace.substring(first.length()), "run.jsonl:1: the trace's first line");
    assertRefused(
        trace.replace("\"version\":1", "\"version\":2"), "format 2 needs a newer Tidemark");
    assertRefused("", "holds no batches");
    assertThatThrownBy(() -> TraceReader.read(directory.resolve("absent.jsonl")))
        .hasMessageContaining("absent.jsonl (No such file");
  }

  private void assertRefused(String text, String message) {
    assertThatThrownBy(() -> read(text))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContaining(message);
  }
}
