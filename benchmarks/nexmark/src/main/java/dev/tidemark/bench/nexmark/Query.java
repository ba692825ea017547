package dev.tidemark.bench.nexmark;

import java.util.Locale;
import org.apache.beam.sdk.nexmark.NexmarkConfiguration;
import org.apache.beam.sdk.nexmark.queries.BoundedSideInputJoin;
import org.apache.beam.sdk.nexmark.queries.NexmarkQueryTransform;
import org.apache.beam.sdk.nexmark.queries.Query0;
import org.apache.beam.sdk.nexmark.queries.Query1;
import org.apache.beam.sdk.nexmark.queries.Query11;
import org.apache.beam.sdk.nexmark.queries.Query12;
import org.apache.beam.sdk.nexmark.queries.Query2;
import org.apache.beam.sdk.nexmark.queries.Query3;
import org.apache.beam.sdk.nexmark.queries.Query4;
import org.apache.beam.sdk.nexmark.queries.Query5;
import org.apache.beam.sdk.nexmark.queries.Query6;
import org.apache.beam.sdk.nexmark.queries.Query7;
import org.apache.beam.sdk.nexmark.queries.Query8;
import org.apache.beam.sdk.nexmark.queries.Query9;
import org.apache.beam.sdk.nexmark.queries.SessionSideInputJoin;

/** The queries that need no outside service, as Beam ships them. */
enum Query {
  Q0,
  Q1,
  Q2,
  Q3,
  Q4,
  Q5,
  Q6,
  Q7,
  Q8,
  Q9,
  Q11,
  Q12,
  SIDE,
  SESSION_SIDE;

  static Query named(String name) {
    return valueOf(name.toUpperCase(Locale.ROOT).replace('-', '_'));
  }

  NexmarkQueryTransform<?> transform(NexmarkConfiguration configuration) {
    return switch (this) {
      case Q0 -> new Query0();
      case Q1 -> new Query1(configuration);
      case Q2 -> new Query2(configuration);
      case Q3 -> new Query3(configuration);
      case Q4 -> new Query4(configuration);
      case Q5 -> new Query5(configuration);
      case Q6 -> new Query6(configuration);
      case Q7 -> new Query7(configuration);
      case Q8 -> new Query8(configuration);
      case Q9 -> new Query9(configuration);
      case Q11 -> new Query11(configuration);
      case Q12 -> new Query12(configuration);
      case SIDE -> new BoundedSideInputJoin(configuration);
      case SESSION_SIDE -> new SessionSideInputJoin(configuration);
    };
  }
}
