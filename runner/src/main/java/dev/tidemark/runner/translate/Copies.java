package dev.tidemark.runner.translate;

import java.io.Serializable;
import java.util.function.Supplier;
import org.apache.beam.sdk.util.SerializableUtils;
import org.apache.beam.sdk.util.common.ReflectHelpers;
import org.jspecify.annotations.Nullable;

/** Copies of a user's function, since no two threads may share one. */
final class Copies {
  private Copies() {}

  /** Freezes a function as it is now. Each call of the result gives a copy of its own. */
  @SuppressWarnings("unchecked")
  static <T extends Serializable> Supplier<T> of(T fn) {
    byte[] bytes = SerializableUtils.serializeToByteArray(fn);
    ClassLoader loader = loaderFor(fn.getClass());
    return () -> {
      // A program run from its source file has a class loader of its own.
      Thread thread = Thread.currentThread();
      ClassLoader before = thread.getContextClassLoader();
      thread.setContextClassLoader(ReflectHelpers.findClassLoader(loader));
      try {
        return (T) SerializableUtils.deserializeFromByteArray(bytes, fn.getClass().getName());
      } finally {
        thread.setContextClassLoader(before);
      }
    };
  }

  /** A library's function may hold a user's lambda, which only the caller's class loader sees. */
  private static @Nullable ClassLoader loaderFor(Class<?> type) {
    ClassLoader caller = ReflectHelpers.findClassLoader();
    try {
      return caller.loadClass(type.getName()) == type ? caller : type.getClassLoader();
    } catch (ClassNotFoundException e) {
      return type.getClassLoader();
    }
  }
}
