package dev.tidemark.runner.flow;

import java.util.Collection;
import java.util.Iterator;
import java.util.Map;
import org.apache.beam.sdk.values.Row;
import org.jspecify.annotations.Nullable;

/** Short texts about users' objects. */
public final class Words {
  private static final int LONGEST = 200;

  private static final ClassValue<Boolean> SPEAKS =
      new ClassValue<>() {
        @Override
        protected Boolean computeValue(Class<?> type) {
          try {
            return type.getMethod("toString").getDeclaringClass() != Object.class;
          } catch (NoSuchMethodException e) {
            throw new LinkageError("Every class has toString", e);
          }
        }
      };

  private Words() {}

  /** The object's own words if its class defines {@code toString()}, else {@code otherwise}. */
  public static String of(@Nullable Object value, String otherwise) {
    return value != null && SPEAKS.get(value.getClass()) ? brief(value) : otherwise;
  }

  /** The start of a value's text. Of a long list only the start is looked at. */
  public static String brief(@Nullable Object value) {
    StringBuilder text = new StringBuilder();
    try {
      append(value, text);
    } catch (RuntimeException e) {
      // Nobody asked for these words, so a toString() that throws must not fail the job.
      text.append("<cannot be shown: ").append(e.getClass().getSimpleName()).append('>');
    }
    return text.length() > LONGEST ? text.substring(0, LONGEST) + "..." : text.toString();
  }

  private static void append(@Nullable Object value, StringBuilder text) {
    if (value instanceof Map<?, ?> map) {
      appendAll("{", map.entrySet(), "}", text);
    } else if (value instanceof Collection<?> items) {
      appendAll("[", items, "]", text);
    } else if (value instanceof Map.Entry<?, ?> entry) {
      append(entry.getValue(), text.append(entry.getKey()).append('='));
    } else if (value instanceof Row row) {
      appendAll("{", row.getValues(), "}", text);
    } else {
      text.append(value);
    }
  }

  private static void appendAll(
      String open, Collection<?> items, String close, StringBuilder text) {
    text.append(open);
    for (Iterator<?> rest = items.iterator(); rest.hasNext() && text.length() <= LONGEST; ) {
      append(rest.next(), text);
      text.append(rest.hasNext() ? ", " : close);
    }
    text.append(items.isEmpty() ? close : "");
  }
}
