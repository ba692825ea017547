package dev.tidemark.io.parse;

import java.io.Serializable;

/** A column that a job uses, and what for. A declared schema overrides the need. */
public record Column(String name, Need need) implements Serializable {

  /** What a job does with a column. Of two needs for one column, the later here wins. */
  public enum Need {
    /** Compares it for equality: it is read as text, with composed accents and plain spaces. */
    TEXT,
    /** Orders it: it is read as numbers, times or text, whichever most of the first rows hold. */
    ORDERED,
    /** Calculates with it: it is read as exact decimals. */
    NUMBER
  }
}
