package dev.tidemark.connectors.kinesis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.net.URI;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class KinesisStreamTest {
  @Test
  void isShownWithoutItsCredentials() {
    KinesisStream stream =
        KinesisStream.of("rides")
            .withEndpoint(URI.create("http://127.0.0.1:1"))
            .withCredentials("me", "s3cret");

    assertThat(stream).hasToString("Kinesis stream rides at http://127.0.0.1:1");
  }

  @ParameterizedTest
  @CsvSource({
    "'', http://127.0.0.1:1, name has only",
    "me:s3cret@rides, http://127.0.0.1:1, name has only",
    "rides, localhost, http://host:port",
    "rides, http://me:s3cret@127.0.0.1:1, http://host:port"
  })
  void aBadNameOrEndpointIsExplained(String name, URI endpoint, String hint) {
    assertThatThrownBy(() -> KinesisStream.of(name).withEndpoint(endpoint))
        .hasMessageContaining(hint)
        .hasMessageNotContaining("s3cret");
  }

  @Test
  void readsStoredPositions() {
    assertThat(Position.parse("WITHIN 4959 2 17"))
        .isEqualTo(new Position(Position.Kind.WITHIN, "4959", 2, 17));
    assertThat(Position.parse("END - 0 0")).isEqualTo(Position.END);
  }

  @Test
  void aRecordThatOnlyLooksPackedIsItsOwnMessage() {
    byte[] data = new byte[40];
    System.arraycopy(
        new byte[] {(byte) 0xF3, (byte) 0x89, (byte) 0x9A, (byte) 0xC2}, 0, data, 0, 4);

    assertThat(PackedRecords.unpack("k", data)).singleElement().matches(m -> m.getValue() == data);
  }
}
