package dev.tidemark.io.aggregate;

import dev.tidemark.io.InputException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.HashSet;
import java.util.Set;
import org.apache.beam.sdk.coders.BigDecimalCoder;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.util.VarInt;
import org.joda.time.ReadableInstant;
import org.jspecify.annotations.Nullable;

/**
 * The running state of one aggregate. Its result does not depend on the order of rows or merges.
 */
abstract sealed class Accumulator {

  static Accumulator create(Aggregate.Kind kind) {
    return switch (kind) {
      case COUNT -> new Tally();
      case SUM -> new Sum();
      case MEAN -> new Mean();
      case MIN -> new Extreme(-1);
      case MAX -> new Extreme(1);
      case DISTINCT -> new Distinct();
    };
  }

  abstract void add(Object value);

  /** Takes in another accumulator of the same kind, and leaves that as it is. */
  abstract void merge(Accumulator other);

  abstract @Nullable Object result();

  /** Stores the state. {@code values} encodes the column's values. */
  abstract void write(OutputStream out, Coder<Object> values) throws IOException;

  /** Reads what {@link #write} stored into this new accumulator. */
  abstract void read(InputStream in, Coder<Object> values) throws IOException;

  /** Equal numbers, such as 1.0 and 1.00, become equal objects. */
  static Object canonical(Object value) {
    if (value instanceof BigDecimal number) {
      BigDecimal stripped = number.stripTrailingZeros();
      return stripped.scale() < 0 ? stripped.setScale(0) : stripped;
    }
    if (value instanceof ReadableInstant time) {
      return time.toInstant();
    }
    return value instanceof Double number ? (Object) (number + 0.0) : value;
  }

  private static final class Tally extends Accumulator {
    private long count;

    @Override
    void add(Object value) {
      count++;
    }

    @Override
    void merge(Accumulator other) {
      count += ((Tally) other).count;
    }

    @Override
    Object result() {
      return count;
    }

    @Override
    void write(OutputStream out, Coder<Object> values) throws IOException {
      VarInt.encode(count, out);
    }

    @Override
    void read(InputStream in, Coder<Object> values) throws IOException {
      count = VarInt.decodeLong(in);
    }
  }

  /** Adds in a long while that is exact, so that a row touches no other object. */
  private static sealed class Sum extends Accumulator {
    private static final long[] POWERS_OF_TEN = {1, 10, 100, 1000, 10_000, 100_000, 1_000_000};

    /** A value this short, scaled up by the greatest power, can be added without overflow. */
    private static final int SHORT_DIGITS = 12;

    private static final long FULL = Long.MAX_VALUE / 2;

    long count;

    /** The sum is {@code units} at {@code scale} decimal places, plus the rest. */
    private long units;

    private int scale;
    private BigDecimal rest = BigDecimal.ZERO;

    BigDecimal sum() {
      return rest.add(BigDecimal.valueOf(units, scale));
    }

    @Override
    void add(Object value) {
      count++;
      BigDecimal number = value instanceof BigDecimal exact ? exact : decimal((Number) value);
      int places = number.scale();
      if (places < 0 || places >= POWERS_OF_TEN.length || number.precision() > SHORT_DIGITS) {
        rest = rest.add(number);
        return;
      }
      if (places > scale || Math.abs(units) > FULL) {
        rest = units == 0 ? rest : sum();
        units = 0;
        scale = Math.max(scale, places);
      }
      units += number.scaleByPowerOfTen(places).longValue() * POWERS_OF_TEN[scale - places];
    }

    private static BigDecimal decimal(Number value) {
      if (!(value instanceof Double || value instanceof Float)) {
        return BigDecimal.valueOf(value.longValue());
      }
      if (!Double.isFinite(value.doubleValue())) {
        throw new InputException("cannot add up " + value);
      }
      return new BigDecimal(value.toString());
    }

    @Override
    void merge(Accumulator other) {
      rest = rest.add(((Sum) other).sum());
      count += ((Sum) other).count;
    }

    @Override
    @Nullable Object result() {
      return count == 0 ? null : sum();
    }

    @Override
    void write(OutputStream out, Coder<Object> values) throws IOException {
      VarInt.encode(count, out);
      BigDecimalCoder.of().encode(sum(), out);
    }

    @Override
    void read(InputStream in, Coder<Object> values) throws IOException {
      count = VarInt.decodeLong(in);
      rest = BigDecimalCoder.of().decode(in);
    }
  }

  private static final class Mean extends Sum {
    @Override
    @Nullable Object result() {
      if (count == 0) {
        return null;
      }
      BigDecimal sum = sum();
      // A mean of long numbers keeps as many digits as their sum has.
      MathContext digits = new MathContext(Math.max(16, sum.precision()), RoundingMode.HALF_EVEN);
      return canonical(sum.divide(BigDecimal.valueOf(count), digits));
    }
  }

  private static final class Extreme extends Accumulator {
    private final int sign;
    private @Nullable Object best;

    Extreme(int sign) {
      this.sign = sign;
    }

    @Override
    @SuppressWarnings("unchecked") // A column's values are of one comparable type.
    void add(Object value) {
      int order =
          best == null ? sign : Integer.signum(((Comparable<Object>) value).compareTo(best));
      boolean longerForm =
          order == 0
              && value instanceof BigDecimal a
              && best instanceof BigDecimal b
              && a.scale() > b.scale();
      if (order == sign || longerForm) {
        best = value;
      }
    }

    @Override
    void merge(Accumulator other) {
      Object theirs = ((Extreme) other).best;
      if (theirs != null) {
        add(theirs);
      }
    }

    @Override
    @Nullable Object result() {
      return best;
    }

    @Override
    void write(OutputStream out, Coder<Object> values) throws IOException {
      out.write(best == null ? 0 : 1);
      if (best != null) {
        values.encode(best, out);
      }
    }

    @Override
    void read(InputStream in, Coder<Object> values) throws IOException {
      best = in.read() == 0 ? null : values.decode(in);
    }
  }

  private static final class Distinct extends Accumulator {
    private final Set<Object> seen = new HashSet<>(4);

    @Override
    void add(Object value) {
      seen.add(value instanceof String ? value : canonical(value));
    }

    @Override
    void merge(Accumulator other) {
      seen.addAll(((Distinct) other).seen);
    }

    @Override
    Object result() {
      return (long) seen.size();
    }

    @Override
    void write(OutputStream out, Coder<Object> values) throws IOException {
      VarInt.encode(seen.size(), out);
      for (Object value : seen) {
        values.encode(value, out);
      }
    }

    @Override
    void read(InputStream in, Coder<Object> values) throws IOException {
      for (int left = VarInt.decodeInt(in); left > 0; left--) {
        seen.add(values.decode(in));
      }
    }
  }
}
