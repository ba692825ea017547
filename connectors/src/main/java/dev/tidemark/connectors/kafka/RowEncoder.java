package dev.tidemark.connectors.kafka;

import dev.tidemark.io.sink.RowText;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import org.apache.beam.sdk.schemas.Schema;
import org.apache.beam.sdk.transforms.SerializableFunction;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.Row;
import org.jspecify.annotations.Nullable;

/** Writes a row as a JSON object, under a key that is a JSON object of some of its columns. */
final class RowEncoder implements SerializableFunction<Row, KV<byte[], byte[]>> {
  private static final long serialVersionUID = 1L;

  private final List<String> keyColumns;
  private final ZoneId zone;
  private transient volatile @Nullable Schema keySchema;

  RowEncoder(List<String> keyColumns, ZoneId zone) {
    this.keyColumns = List.copyOf(keyColumns);
    this.zone = zone;
  }

  @Override
  public KV<byte[], byte[]> apply(Row row) {
    String key = keyColumns.isEmpty() ? null : RowText.json(key(row), zone);
    return KV.of(KafkaWrite.utf8(key), KafkaWrite.utf8(RowText.json(row, zone)));
  }

  private Row key(Row row) {
    Schema schema = keySchema;
    if (schema == null) {
      schema = keyColumns.stream().map(row.getSchema()::getField).collect(Schema.toSchema());
      keySchema = schema;
    }
    List<@Nullable Object> values = new ArrayList<>(keyColumns.size());
    keyColumns.forEach(column -> values.add(row.getValue(column)));
    return Row.withSchema(schema).attachValues(values);
  }
}
