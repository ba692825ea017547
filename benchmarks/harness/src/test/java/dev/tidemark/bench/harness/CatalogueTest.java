package dev.tidemark.bench.harness;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class CatalogueTest {
  private final List<Row> rows =
      Catalogue.suites(new Scale(1), id -> true).stream().flatMap(s -> s.rows().stream()).toList();

  @Test
  void namesAreUnique() {
    assertThat(rows).extracting(Row::id).doesNotHaveDuplicates();
  }

  @Test
  void bothSidesOfARowHaveTheSameJvm() {
    assertThat(rows)
        .allSatisfy(
            row -> assertThat(row.trials().map(Trial::jvm)).containsOnly(row.subject().jvm()));
  }

  @Test
  void everyResultIsComparedWithAnother() {
    assertThat(rows).allMatch(row -> row.subject().witness() != null || !row.rivals().isEmpty());
  }
}
