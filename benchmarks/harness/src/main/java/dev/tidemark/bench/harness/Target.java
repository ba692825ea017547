package dev.tidemark.bench.harness;

/** What a ratio must reach, which also says which way round the ratio is. */
record Target(Kind kind, double bound) {
  /** A ratio that is shown for scale alone. */
  static final Target NONE = new Target(Kind.NONE, 0);

  enum Kind {
    NONE,
    /** The other's figure over Tidemark's: how many times as fast. */
    AT_LEAST,
    /** Tidemark's figure over the other's: how many times as much. */
    AT_MOST
  }

  static Target atLeast(double bound) {
    return new Target(Kind.AT_LEAST, bound);
  }

  static Target atMost(double bound) {
    return new Target(Kind.AT_MOST, bound);
  }

  double ratio(double subject, double other) {
    return kind == Kind.AT_MOST ? subject / other : other / subject;
  }

  boolean isMetBy(double ratio) {
    return kind == Kind.AT_MOST ? ratio <= bound : ratio >= bound;
  }

  @Override
  public String toString() {
    return switch (kind) {
      case NONE -> "";
      case AT_LEAST -> "at least " + Numbers.plain(bound);
      case AT_MOST -> "at most " + Numbers.plain(bound);
    };
  }
}
