package dev.tidemark.runner.window;

import static java.lang.Double.doubleToRawLongBits;
import static java.lang.Double.longBitsToDouble;
import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.Set;
import org.apache.beam.sdk.transforms.Combine;
import org.apache.beam.sdk.transforms.Count;
import org.jspecify.annotations.Nullable;

/**
 * A CombineFn whose accumulator is one number, seen as an operation on the 64 bits of that number.
 * Beam's Count, Sum, Min and Max are such, and so is a user's function with the same base class.
 */
interface Arithmetic {
  long identity();

  long apply(long left, long right);

  long ofValue(@Nullable Object value);

  long ofAccumulator(Object accumulator);

  Object toAccumulator(long bits);

  /** Null if the function's accumulator is, or may be, more than a number. */
  static @Nullable Arithmetic of(Combine.CombineFn<?, ?, ?> fn) {
    if (fn instanceof Combine.BinaryCombineLongFn longs) {
      return inherits(fn, Combine.BinaryCombineLongFn.class) ? new Longs(longs) : null;
    } else if (fn instanceof Combine.BinaryCombineIntegerFn integers) {
      return inherits(fn, Combine.BinaryCombineIntegerFn.class) ? new Integers(integers) : null;
    } else if (fn instanceof Combine.BinaryCombineDoubleFn doubles) {
      return inherits(fn, Combine.BinaryCombineDoubleFn.class) ? new Doubles(doubles) : null;
    }
    return fn.getClass() == Count.combineFn().getClass() ? new Counts() : null;
  }

  /** Whether the function leaves its accumulators to its base class. */
  private static boolean inherits(Object fn, Class<?> base) {
    Set<String> names = Set.of("createAccumulator", "addInput", "mergeAccumulators");
    for (Class<?> type = fn.getClass(); type != base; type = type.getSuperclass()) {
      if (Arrays.stream(type.getDeclaredMethods()).anyMatch(m -> names.contains(m.getName()))) {
        return false;
      }
    }
    return true;
  }

  private static Object present(@Nullable Object value) {
    return requireNonNull(value, "A number to combine is null");
  }

  /** The functions whose accumulator is a {@code long[1]}. */
  interface InLongs extends Arithmetic {
    @Override
    default long ofAccumulator(Object accumulator) {
      return ((long[]) accumulator)[0];
    }

    @Override
    default Object toAccumulator(long bits) {
      return new long[] {bits};
    }
  }

  /** Counts rows. */
  record Counts() implements InLongs {
    @Override
    public long identity() {
      return 0;
    }

    @Override
    public long apply(long left, long right) {
      return left + right;
    }

    @Override
    public long ofValue(@Nullable Object value) {
      return 1;
    }
  }

  /** Combines longs. */
  record Longs(Combine.BinaryCombineLongFn fn) implements InLongs {
    @Override
    public long identity() {
      return fn.identity();
    }

    @Override
    public long apply(long left, long right) {
      return fn.apply(left, right);
    }

    @Override
    public long ofValue(@Nullable Object value) {
      return (Long) present(value);
    }
  }

  /** Combines integers. */
  record Integers(Combine.BinaryCombineIntegerFn fn) implements Arithmetic {
    @Override
    public long identity() {
      return fn.identity();
    }

    @Override
    public long apply(long left, long right) {
      return fn.apply((int) left, (int) right);
    }

    @Override
    public long ofValue(@Nullable Object value) {
      return (Integer) present(value);
    }

    @Override
    public long ofAccumulator(Object accumulator) {
      return ((int[]) accumulator)[0];
    }

    @Override
    public Object toAccumulator(long bits) {
      return new int[] {(int) bits};
    }
  }

  /** Combines doubles. */
  record Doubles(Combine.BinaryCombineDoubleFn fn) implements Arithmetic {
    @Override
    public long identity() {
      return doubleToRawLongBits(fn.identity());
    }

    @Override
    public long apply(long left, long right) {
      return doubleToRawLongBits(fn.apply(longBitsToDouble(left), longBitsToDouble(right)));
    }

    @Override
    public long ofValue(@Nullable Object value) {
      return doubleToRawLongBits((Double) present(value));
    }

    @Override
    public long ofAccumulator(Object accumulator) {
      return doubleToRawLongBits(((double[]) accumulator)[0]);
    }

    @Override
    public Object toAccumulator(long bits) {
      return new double[] {longBitsToDouble(bits)};
    }
  }
}
