package dev.tidemark.connectors.kinesis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class KinesisStreamTest {
  @Test
  void readsTheOptionsOfAnAddress() {
    KinesisStream stream =
        KinesisStream.parse(
                "kinesis://rides?region=eu-west-1&endpoint=http://127.0.0.1:1&start=latest")
            .withCredentials("me", "s3cret");

    assertThat(stream).hasToString("Kinesis stream rides at http://127.0.0.1:1");
    assertThat(stream.region).isEqualTo("eu-west-1");
    assertThat(stream.latest).isTrue();
  }

  @ParameterizedTest
  @CsvSource({
    "kinesis://, name has only",
    "kinesis://me:s3cret@rides, name has only",
    "kinesis://rides?start=now, earliest or latest",
    "kinesis://rides?key=s3cret, 'region, endpoint and start'",
    "kinesis://rides?endpoint=localhost, http://host:port"
  })
  void aBadAddressIsExplained(String url, String hint) {
    assertThatThrownBy(() -> KinesisStream.parse(url))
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
