package dev.tidemark.runner.flow;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

final class KeyTableTest {
  @Test
  void keysWithOneHashStayApart() {
    long large = (1L << 32) + Integer.toUnsignedLong(97 - 0x01000193);
    List<Object> ids = List.of(97, 97L, "a", large, (short) 97);
    KeyTable<Keyed> table = new KeyTable<>();
    for (Object id : ids) {
      assertThat(Keys.hash(id)).isEqualTo(Keys.hash(97));
      assertThat(table.get(id, Keys.hash(id))).isNull();
      table.add(new Keyed(id, Keys.hash(id)));
    }

    assertThat(ids).allSatisfy(id -> assertThat(table.get(id, Keys.hash(id)).id).isEqualTo(id));
  }
}
