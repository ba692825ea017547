package dev.tidemark.runner.flow;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.beam.sdk.coders.KvCoder;
import org.apache.beam.sdk.coders.VarIntCoder;
import org.apache.beam.sdk.values.KV;
import org.junit.jupiter.api.Test;

final class KeysTest {

  @Test
  void packedKeysHashApart() {
    assertThat(
            LongStream.range(0, 250_000)
                .map(n -> ((n / 500) << 32) | (n % 500))
                .mapToInt(Keys::hash)
                .distinct()
                .count())
        .isGreaterThan(200_000);
  }

  @Test
  void pairKeysHashApart() {
    var keys = new Keys(KvCoder.of(VarIntCoder.of(), VarIntCoder.of()));
    assertThat(
            IntStream.range(0, 1_000_000)
                .map(n -> Keys.hash(keys.id(KV.of(n / 1000, n % 1000))))
                .distinct()
                .count())
        .isGreaterThan(800_000);
  }

  @Test
  void listKeysHashApart() {
    assertThat(
            IntStream.range(0, 250_000)
                .map(n -> Keys.hash(List.of(n / 500, n % 500)))
                .distinct()
                .count())
        .isGreaterThan(200_000);
  }
}
