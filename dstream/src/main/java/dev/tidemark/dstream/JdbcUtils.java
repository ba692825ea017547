package dev.tidemark.dstream;

import dev.tidemark.connectors.jdbc.Database;
import dev.tidemark.connectors.jdbc.JdbcWrite;
import dev.tidemark.dstream.internal.coder.AnyCoder;
import dev.tidemark.dstream.internal.flow.Export;
import dev.tidemark.dstream.internal.flow.Step;
import dev.tidemark.io.parse.Schemas;
import java.util.List;
import org.apache.beam.sdk.schemas.Schema;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.PDone;

/**
 * Database tables as outputs. Needs {@code tidemark-connectors}. A table is created if it is
 * missing, with a column {@code batch_time} and then the given ones, written as {@code
 * "word:string,count:long"}. Tuples, records and lists fill one column for each of their parts.
 */
public final class JdbcUtils {
  private static final String BATCH_TIME = "batch_time:timestamp,";

  private JdbcUtils() {}

  /** Keeps one row for each batch and key, so a batch that is written again doubles nothing. */
  public static void upsert(
      JavaPairDStream<?, ?> pairs, String url, String table, String keys, String values) {
    List<String> identity = Schemas.parse(BATCH_TIME + keys).getFieldNames();
    write(pairs, keys + "," + values, JdbcWrite.into(Database.of(url), table).upsertBy(identity));
  }

  /** Adds every row. After a crash the last batches may be added again. */
  public static void insert(
      JavaDStreamLike<?, ?> stream, String url, String table, String columns) {
    write(stream, columns, JdbcWrite.into(Database.of(url), table));
  }

  private static <T> void write(JavaDStreamLike<T, ?> stream, String columns, JdbcWrite write) {
    Export<T, T> export = new Export<>(Step.identity(), AnyCoder.values());
    Write sink = new Write(Schemas.parse(BATCH_TIME + columns), write);
    stream.flow.job().outputs().write("jdbc", stream.flow, export, true, sink);
  }

  private static final class Write extends PTransform<PCollection<?>, PDone> {
    private static final long serialVersionUID = 1;

    private final Schema schema;
    private final JdbcWrite write;

    Write(Schema schema, JdbcWrite write) {
      this.schema = schema;
      this.write = write;
    }

    @Override
    public PDone expand(PCollection<?> rows) {
      return rows.apply("columns", ParDo.of(new ToColumns(schema)))
          .setRowSchema(schema)
          .apply("write", write);
    }
  }
}
