package dev.tidemark.bench.workload;

import java.io.Serializable;
import java.util.Locale;

/**
 * A stream of events, each a pure function of its index, so that every engine reads the same rows.
 *
 * <p>Times are even numbers. With an odd session gap no two sessions merely touch, a case on which
 * the engines disagree.
 *
 * @param count the length of the stream
 * @param perSecond events in each second of event time
 * @param keys the number of users
 * @param disorder how many milliseconds an event may lie behind the ones before it
 * @param paced whether events wait for their time on the wall clock, or are all there at once
 */
public record Events(
    long count, long perSecond, long keys, Spread spread, long disorder, boolean paced, long seed)
    implements Serializable {
  /** The event time at which every stream starts. */
  public static final long START = 1_700_000_000_000L;

  /** How events fall on users. */
  public enum Spread {
    UNIFORM,
    /** Close to Zipf's law: each doubling of the rank adds the same share of events. */
    SKEWED,
    /** The users in turn, so that the number of state rows is known exactly. */
    CYCLIC,
    /** Users come and go, so that state which is never cleared would grow without end. */
    DRIFTING
  }

  public static Events of(Settings settings) {
    return new Events(
        settings.number("events"),
        settings.number("perSecond", 100_000),
        settings.number("keys", 10_000),
        Spread.valueOf(settings.text("spread", "uniform").toUpperCase(Locale.ROOT)),
        settings.number("disorder", 500),
        settings.has("paced"),
        0);
  }

  /** Another stream of the same shape, to join with this one. */
  public Events other() {
    return new Events(count, perSecond, keys, spread, disorder, paced, seed + count);
  }

  public Event get(long index) {
    long random = Hashing.mix(index + seed);
    long delay = (((random & 0xFFFF) * disorder) >>> 16) & ~1L;
    long amount = (((random >>> 16) & 0xFFFF) * 100) >>> 16;
    return new Event(user(index, random), amount, (due(index) & ~1L) - delay);
  }

  /** The event time at which an event would arrive if it were not delayed. */
  long due(long index) {
    return START + index * 1000 / perSecond;
  }

  private long user(long index, long random) {
    long uniform = ((random >>> 32) * keys) >>> 32;
    return switch (spread) {
      case UNIFORM -> uniform;
      case SKEWED -> uniform >>> (index % (Long.SIZE - Long.numberOfLeadingZeros(keys)));
      case CYCLIC -> index % keys;
      case DRIFTING -> uniform + index / 100;
    };
  }
}
