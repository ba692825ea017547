package dev.tidemark.bench.harness;

import dev.tidemark.bench.workload.Hashing;
import dev.tidemark.bench.workload.Text;
import java.util.HexFormat;

/** The kinds of generated files. A line depends on its number alone. */
enum Content {
  TAXIS_CSV("taxis.csv"),
  TAXIS_JSONL("taxis.jsonl"),
  WORDS("words.txt"),
  /** Lines of 100 bytes that each start with an id of their own. */
  LEDGER("ledger.csv");

  private final String fileName;

  Content(String fileName) {
    this.fileName = fileName;
  }

  String fileName() {
    return fileName;
  }

  String header() {
    return switch (this) {
      case TAXIS_CSV -> String.join(",", Ride.COLUMNS) + "\n";
      case LEDGER -> "id,amount,note\n";
      case TAXIS_JSONL, WORDS -> "";
    };
  }

  String line(long index) {
    return switch (this) {
      case TAXIS_CSV -> Ride.number(index).csv();
      case TAXIS_JSONL -> Ride.number(index).json();
      case WORDS -> Text.line(index);
      case LEDGER -> ledgerLine(index);
    };
  }

  /** The mix is one-to-one, so no id repeats. */
  private static String ledgerLine(long index) {
    StringBuilder line = new StringBuilder("id").append(hex(index));
    line.append(',').append(100 + index % 900).append(",note about ");
    for (int part = 0; part < 4; part++) {
      line.append(hex(~(index * 4 + part)));
    }
    return line.append('.').toString();
  }

  private static String hex(long position) {
    return HexFormat.of().toHexDigits(Hashing.mix(position));
  }
}
