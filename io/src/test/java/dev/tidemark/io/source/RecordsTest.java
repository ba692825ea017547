package dev.tidemark.io.source;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tidemark.io.Pipelines;
import dev.tidemark.io.parse.RowFormat;
import dev.tidemark.io.sink.ResultSink;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.testing.PAssert;
import org.apache.beam.sdk.values.PCollection;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RecordsTest {
  record Ride(long id, String town, BigDecimal fare, java.time.Instant at) {}

  @Test
  void readsJavaRecordsOnBeamsOwnRunner(@TempDir Path dir) throws IOException {
    Path file =
        Reading.write(
            dir, "in.csv", "At,Id,Town,Fare,Other\n2024-01-31,7,Oslo,,x\n2024-02-01,,Rome,1,y\n");
    Path rejects = dir.resolve("rejects.csv");
    Pipeline pipeline = Pipelines.direct();
    PCollection<Ride> rides =
        pipeline.apply(
            Reading.source(file, RowFormat.create().withTime("at"))
                .withRejects(ResultSink.to(rejects.toString()))
                .as(Ride.class));
    PAssert.that(rides)
        .containsInAnyOrder(
            new Ride(7, "Oslo", null, java.time.Instant.parse("2024-01-31T00:00:00Z")));
    pipeline.run().waitUntilFinish();
    assertThat(rejects)
        .hasContent(
            "source,line,column,value,reason,record\n"
                + file
                + ",3,id,,a value is required,\"2024-02-01,,Rome,1,y\"\n");
  }
}
