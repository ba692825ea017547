package dev.tidemark.connectors.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tidemark.connectors.log.LogSource;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import org.apache.beam.sdk.schemas.Schema;
import org.apache.beam.sdk.transforms.display.DisplayData;
import org.apache.beam.sdk.values.Row;
import org.apache.kafka.common.config.types.Password;
import org.apache.kafka.common.security.JaasContext;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class KafkaTopicsTest {
  private static final KafkaTopics TOPICS = KafkaTopics.parse("kafka://a:1,b:2/y,x");

  @Test
  void theFingerprintNamesTheTopicsAlone() {
    var source = LogSource.strings(TOPICS.withSettings(Map.of("ssl.key.password", "s3cret")));

    assertThat(DisplayData.from(source).items())
        .extracting(DisplayData.Item::getValue)
        .containsExactly("Kafka topics x, y");
  }

  @ParameterizedTest
  @CsvSource({
    "kafka://host/topic, host:port",
    "kafka://host:1, kafka://host:port/topic",
    "kafka://host:1/a b, no Kafka topic name",
    "kafka://me:s3cret@host:1/topic, sasl.password",
    "kafka://host:1/topic?sasl.password=s3cret, client settings"
  })
  void aBadAddressIsExplained(String url, String hint) {
    assertThatThrownBy(() -> KafkaTopics.parse(url))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContaining(hint)
        .hasMessageNotContaining("s3cret");
  }

  @Test
  void anyPasswordReachesTheLoginModuleUnchanged() {
    String password = "a\"b\\n; c=\"d";
    Map<String, String> settings =
        Map.of("sasl.username", "me", "sasl.password", password, "sasl.mechanism", "SCRAM-SHA-256");

    Object login = ClientSettings.admin(TOPICS.withSettings(settings)).get("sasl.jaas.config");

    var entry =
        JaasContext.loadClientContext(Map.of("sasl.jaas.config", new Password((String) login)))
            .configurationEntries()
            .get(0);
    assertThat(entry.getLoginModuleName()).endsWith("ScramLoginModule");
    assertThat(entry.getOptions()).isEqualTo(Map.of("username", "me", "password", password));
  }

  @Test
  void aMalformedLoginIsRefusedWithoutQuotingIt() {
    KafkaTopics topics =
        TOPICS.withSettings(Map.of("sasl.jaas.config", "M required password=x s3cret;"));

    assertThatThrownBy(() -> ClientSettings.consumer(topics))
        .hasMessageStartingWith("sasl.jaas.config is not valid")
        .hasMessageNotContaining("s3cret")
        .hasNoCause();
  }

  @Test
  void aRowIsKeyedByItsKeyColumns() {
    Schema schema = Schema.builder().addNullableStringField("k").addInt64Field("n").build();
    Row row = Row.withSchema(schema).addValues(null, 2L).build();

    var keyed = new RowEncoder(List.of("k"), ZoneOffset.UTC).apply(row);
    assertThat(new String(keyed.getKey(), UTF_8)).isEqualTo("{\"k\":null}");
    assertThat(new String(keyed.getValue(), UTF_8)).isEqualTo("{\"k\":null,\"n\":2}");
    assertThat(new RowEncoder(List.of(), ZoneOffset.UTC).apply(row).getKey()).isNull();
  }
}
