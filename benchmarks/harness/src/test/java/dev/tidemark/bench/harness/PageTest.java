package dev.tidemark.bench.harness;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class PageTest {
  @Test
  void replacesNewRowsKeepsOthersAndDropsRowsThatAreGone() {
    String page =
        "Before\n"
            + Page.START
            + "\n| `b` | old |\n| `c` | old |\n| `gone` | old |\n"
            + Page.END
            + "\nAfter\n";
    String filled =
        Page.fill(
            page,
            "A machine.",
            List.of("a", "b", "c"),
            Map.of("a", "| `a` | new |", "c", "| `c` | new |"));
    assertThat(filled)
        .startsWith("Before\n" + Page.START + "\nA machine.\n\n" + Line.HEADER)
        .endsWith(
            Line.HEADER
                + "\n| `a` | new |\n| `b` | old |\n| `c` | new |\n\n"
                + Page.END
                + "\nAfter\n");
  }
}
