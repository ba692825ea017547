package dev.tidemark.bench.workload;

import java.util.Iterator;
import java.util.stream.LongStream;

/** Lines of ten words, from a vocabulary of 65,536 whose frequencies are close to Zipf's law. */
public final class Text {
  public static final int WORDS_PER_LINE = 10;

  private static final int VOCABULARY_BITS = 16;
  private static final String[] WORDS =
      LongStream.range(0, 1 << VOCABULARY_BITS).mapToObj(Text::spell).toArray(String[]::new);

  private Text() {}

  public static String line(long index) {
    StringBuilder line = new StringBuilder(96);
    for (int word = 0; word < WORDS_PER_LINE; word++) {
      long random = Hashing.mix(index * WORDS_PER_LINE + word);
      int rank = (int) (random >>> (Long.SIZE - VOCABULARY_BITS)) >> (random & 15);
      line.append(word == 0 ? "" : " ").append(WORDS[rank]);
    }
    return line.toString();
  }

  public static Iterator<String> lines(long first, int count) {
    return LongStream.range(first, first + count).mapToObj(Text::line).iterator();
  }

  /** Three to ten letters; the rarer a word, the longer. */
  private static String spell(long rank) {
    int length = 3 + (Long.SIZE - Long.numberOfLeadingZeros(rank)) * 7 / VOCABULARY_BITS;
    StringBuilder word = new StringBuilder();
    for (int letter = 0; letter < length; letter++) {
      word.append((char) ('a' + Math.floorMod(Hashing.mix(rank * 16 + letter), 26)));
    }
    return word.toString();
  }
}
