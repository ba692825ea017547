package dev.tidemark.io.parse;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads times that are numbers. Unless the unit is given, a number's size tells it. */
final class EpochTimes {
  private static final List<String> UNITS = List.of("epoch-s", "epoch-ms", "epoch-us", "epoch-ns");
  private static final String SPREADSHEET = "spreadsheet";
  private static final long[] PER_SECOND = {1, 1000, 1_000_000, 1_000_000_000};
  private static final NumberParser NUMBERS = new NumberParser(DecimalMark.POINT);

  /** In each unit, a number is a time up to the year 2286; beyond that it is in a finer unit. */
  private static final double LAST_SECOND = 1e10;

  /** The spreadsheet serial numbers of 1 January 1970, 2000 and 2050. */
  private static final int SERIAL_1970 = 25_569;

  private static final int SERIAL_2000 = 36_526;
  private static final int SERIAL_2050 = 54_789;

  private final RowFormat format;
  private final int givenUnit;
  private final int columnUnit;
  private final boolean amongWritten;
  private final @Nullable String doubt;

  EpochTimes(RowFormat format, List<String> sample) {
    List<Double> numbers = new ArrayList<>();
    for (String cell : sample) {
      byte[] bytes = cell.getBytes(UTF_8);
      if (isNumber(bytes, 0, bytes.length)) {
        numbers.add(Double.valueOf(cell));
      }
    }
    Collections.sort(numbers);
    this.format = format;
    this.givenUnit = format.timeFormat == null ? -1 : UNITS.indexOf(format.timeFormat);
    this.columnUnit = numbers.isEmpty() ? 0 : unitBySize(numbers.get(numbers.size() / 2));
    this.doubt = format.timeFormat == null ? doubt(numbers) : null;
    this.amongWritten = format.timeFormat == null && numbers.size() * 2 < sample.size();
  }

  static boolean isUnit(String timeFormat) {
    return UNITS.contains(timeFormat) || timeFormat.equals(SPREADSHEET);
  }

  /** Whether this is digits, with perhaps a minus sign, a fraction and an exponent. */
  static boolean isNumber(byte[] bytes, int from, int to) {
    int first = from < to && bytes[from] == '-' ? from + 1 : from;
    int at = skipDigits(bytes, first, to);
    if (at == first) {
      return false;
    }
    if (at < to && bytes[at] == '.') {
      at = skipDigits(bytes, at + 1, to);
    }
    if (at + 1 < to && (bytes[at] == 'e' || bytes[at] == 'E')) {
      int exponent = bytes[at + 1] == '+' || bytes[at + 1] == '-' ? at + 2 : at + 1;
      return exponent < to && skipDigits(bytes, exponent, to) == to;
    }
    return at == to;
  }

  long parse(byte[] bytes, int from, int to) {
    if (doubt != null) {
      throw new BadValue(doubt);
    }
    BigDecimal number = NUMBERS.parse(bytes, from, to);
    double size = number.doubleValue();
    if (SPREADSHEET.equals(format.timeFormat)) {
      return fromSerial(size);
    }
    if (amongWritten && size > 0 && size < 1e8) {
      throw new BadValue("is a small number among written times; see --time-format");
    }
    int unit = givenUnit >= 0 ? givenUnit : unitOf(size);
    if (Math.abs(size) / PER_SECOND[unit] > 1e12) {
      return Long.MAX_VALUE;
    }
    if (number.scale() == 0 && Math.abs(size) < 9e18) {
      long whole = number.longValue();
      return unit == 0 ? whole * 1000 : Math.floorDiv(whole, PER_SECOND[unit - 1]);
    }
    return number.movePointLeft(3 * (unit - 1)).setScale(0, RoundingMode.FLOOR).longValue();
  }

  /** A time near 1970 is small in any unit, so there the column's unit counts, not its own size. */
  private int unitOf(double number) {
    int unit = unitBySize(number);
    double seconds = number / PER_SECOND[unit];
    boolean thisCentury = seconds >= 946_684_800 && seconds < 4_102_444_800L;
    return thisCentury ? unit : Math.max(unit, columnUnit);
  }

  private long fromSerial(double days) {
    if (Math.abs(days) > 3e6) {
      return Long.MAX_VALUE;
    }
    long seconds = Math.round((days - SERIAL_1970) * 86_400);
    return LocalDateTime.ofEpochSecond(seconds, 0, ZoneOffset.UTC)
            .atZone(format.zone)
            .toEpochSecond()
        * 1000;
  }

  private static int unitBySize(double number) {
    int unit = 0;
    while (unit < 3 && Math.abs(number) >= LAST_SECOND * PER_SECOND[unit]) {
      unit++;
    }
    return unit;
  }

  /** Why the column's numbers may not be epoch times, or null. */
  private static @Nullable String doubt(List<Double> numbers) {

    if (numbers.isEmpty()) {
      return null;
    }
    if (numbers.stream().allMatch(n -> n >= SERIAL_2000 && n < SERIAL_2050)) {
      return either("a spreadsheet's day number", SPREADSHEET, "epoch-s");
    }
    if (numbers.stream().allMatch(EpochTimes::isDate)) {
      return either("a date", "yyyyMMdd", "epoch-s");
    }
    if (numbers.stream().allMatch(n -> isDate(n / 1e4))) {
      return either("a date and time", "yyyyMMddHHmm", "epoch-ms");
    }
    if (numbers.stream().allMatch(n -> isDate(n / 1e6))) {
      return either("a date and time", "yyyyMMddHHmmss", "epoch-us");
    }
    return null;
  }

  private static String either(String what, String pattern, String unit) {
    return "could be "
        + what
        + " or an epoch time; settle it with --time-format "
        + pattern
        + " or "
        + unit;
  }

  private static boolean isDate(double number) {
    long digits = (long) number;
    long month = digits / 100 % 100;
    long day = digits % 100;
    return digits > 1900_00_00
        && digits < 2100_00_00
        && month >= 1
        && month <= 12
        && day >= 1
        && day <= 31;
  }

  private static int skipDigits(byte[] bytes, int from, int to) {
    int at = from;
    while (at < to && bytes[at] >= '0' && bytes[at] <= '9') {
      at++;
    }
    return at;
  }
}
