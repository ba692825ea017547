package dev.tidemark.io.parse;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.zone.ZoneRules;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads one column's times as epoch milliseconds. ISO-8601, which most files hold, is read straight
 * from the bytes; the rest is left to {@link EpochTimes} and {@link WrittenTimes}.
 */
final class TimeParser {
  /** Stands for "not in this form". */
  static final long NONE = Long.MIN_VALUE;

  private static final long YEAR_0 = -62_167_219_200_000L;
  private static final long YEAR_10000 = 253_402_300_800_000L;
  private static final int DAY_SECONDS = 86_400;

  private final RowFormat format;
  private final List<String> sample;
  private final ZoneRules rules;
  private final @Nullable ZoneOffset fixedOffset;
  private final boolean numeric;
  private @Nullable EpochTimes epochs;
  private @Nullable WrittenTimes written;

  /** The month last seen, as year * 12 + month, with its first epoch day and its length. */
  private int month = -1;

  private long monthStart;
  private int monthLength;

  TimeParser(RowFormat format, List<String> sample) {
    this.format = format;
    this.sample = sample;
    this.rules = format.zone.getRules();
    this.fixedOffset = format.zone.normalized() instanceof ZoneOffset offset ? offset : null;
    this.numeric = format.timeFormat != null && EpochTimes.isUnit(format.timeFormat);
  }

  static void check(String timeFormat) {
    if (!EpochTimes.isUnit(timeFormat)) {
      WrittenTimes.formatter(timeFormat);
    }
  }

  /** Reads {@code [from, to)}, which is not empty, or throws {@link BadValue}. */
  long parse(byte[] bytes, int from, int to) {
    long millis = format.timeFormat == null ? iso(bytes, from, to) : NONE;
    if (millis != NONE) {
      return millis;
    }
    if (numeric || (format.timeFormat == null && EpochTimes.isNumber(bytes, from, to))) {
      if (epochs == null) {
        epochs = new EpochTimes(format, sample);
      }
      millis = epochs.parse(bytes, from, to);
    } else {
      if (written == null) {
        written = new WrittenTimes(format, sample);
      }
      millis = written.parse(new String(bytes, from, to - from, UTF_8));
    }
    if (millis < YEAR_0 || millis >= YEAR_10000) {
      throw new BadValue("is not a time in the years 0 to 9999; see --time-format");
    }
    return millis;
  }

  /** Reads {@code 2024-01-31[T10:20[:30[.123]][Z|+01:00]]}, or gives {@link #NONE}. */
  long iso(byte[] b, int from, int to) {
    if (to - from < 10
        || (b[from + 4] != '-' && b[from + 4] != '/')
        || b[from + 7] != b[from + 4]) {
      return NONE;
    }
    long day =
        epochDay(pair(b, from) * 100 + pair(b, from + 2), pair(b, from + 5), pair(b, from + 8));
    int at = from + 10;
    if (day == NONE || at == to) {
      return day == NONE ? NONE : inZone(day * DAY_SECONDS) * 1000;
    }
    if (to - at < 6 || (b[at] != 'T' && b[at] != ' ') || b[at + 3] != ':') {
      return NONE;
    }
    int hour = pair(b, at + 1);
    int minute = pair(b, at + 4);
    int second = 0;
    int milli = 0;
    at += 6;
    if (to - at >= 3 && b[at] == ':') {
      second = pair(b, at + 1);
      at += 3;
      if (at < to && (b[at] == '.' || b[at] == ',')) {
        at++;
        for (int worth = 100; at < to && b[at] >= '0' && b[at] <= '9'; worth /= 10) {
          milli += worth * (b[at++] - '0');
        }
      }
    }
    if ((hour | minute | second) < 0 || hour > 23 || minute > 59 || second > 59) {
      return NONE;
    }
    long local = day * DAY_SECONDS + hour * 3600L + minute * 60L + second;
    long seconds = at == to ? inZone(local) : atOffset(local, b, at, to);
    return seconds == NONE ? NONE : seconds * 1000 + milli;
  }

  private static long atOffset(long local, byte[] b, int at, int to) {
    int length = to - at;
    if (length == 1 && b[at] == 'Z') {
      return local;
    }
    boolean withMinutes = length == 5 || (length == 6 && b[at + 3] == ':');
    if ((b[at] != '+' && b[at] != '-') || (length != 3 && !withMinutes)) {
      return NONE;
    }
    int hours = pair(b, at + 1);
    int minutes = withMinutes ? pair(b, to - 2) : 0;
    if ((hours | minutes) < 0 || hours > 18 || minutes > 59) {
      return NONE;
    }
    int offset = hours * 3600 + minutes * 60;
    return b[at] == '+' ? local - offset : local + offset;
  }

  private long inZone(long localSeconds) {
    ZoneOffset offset =
        fixedOffset != null
            ? fixedOffset
            : rules.getOffset(LocalDateTime.ofEpochSecond(localSeconds, 0, ZoneOffset.UTC));
    return localSeconds - offset.getTotalSeconds();
  }

  private long epochDay(int year, int monthOfYear, int day) {
    if (year < 0 || monthOfYear < 1 || monthOfYear > 12) {
      return NONE;
    }
    if (year * 12 + monthOfYear != month) {
      LocalDate first = LocalDate.of(year, monthOfYear, 1);
      month = year * 12 + monthOfYear;
      monthStart = first.toEpochDay();
      monthLength = first.lengthOfMonth();
    }
    return day < 1 || day > monthLength ? NONE : monthStart + day - 1;
  }

  /** The value of two digits, or a number far below zero if they are not digits. */
  private static int pair(byte[] bytes, int at) {
    int tens = bytes[at] - '0';
    int ones = bytes[at + 1] - '0';
    return (tens | ones | (9 - tens) | (9 - ones)) < 0 ? -100_000 : tens * 10 + ones;
  }
}
