package dev.tidemark.io.parse;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigDecimal;
import java.text.Normalizer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads exact numbers, with a decimal point or comma and with or without thousands marks. */
final class NumberParser {
  private static final int MAX_DIGITS = 1000;
  private static final int DIGITS_OF_A_LONG = 18;

  private final DecimalMark mark;

  NumberParser(DecimalMark mark) {
    this.mark = mark;
  }

  /** Reads {@code [from, to)}, which is not empty, or throws {@link BadValue}. */
  BigDecimal parse(byte[] bytes, int from, int to) {
    boolean negative = bytes[from] == '-';
    int first = negative ? from + 1 : from;
    int point =
        mark == DecimalMark.COMMA ? ',' : mark == DecimalMark.UNKNOWN ? Integer.MIN_VALUE : '.';
    long digits = 0;
    int pointAt = -1;
    int at = first;
    for (; at < to; at++) {
      int digit = bytes[at] - '0';
      if (digit >= 0 && digit <= 9) {
        digits = digits * 10 + digit;
      } else if (bytes[at] == point && pointAt < 0) {
        pointAt = at;
      } else {
        break;
      }
    }
    int count = to - first - (pointAt < 0 ? 0 : 1);
    if (at < to || count == 0 || count > DIGITS_OF_A_LONG) {
      return parseUnusual(new String(bytes, from, to - from, UTF_8));
    }
    return BigDecimal.valueOf(negative ? -digits : digits, pointAt < 0 ? 0 : to - pointAt - 1);
  }

  private BigDecimal parseUnusual(String text) {
    if (text.length() > MAX_DIGITS) {
      throw tooManyDigits();
    }
    String number = Normalizer.normalize(text, Normalizer.Form.NFKC).strip().replace('\u2212', '-');
    try {
      BigDecimal value = new BigDecimal(withPoint(number));
      if (Math.abs((long) value.scale()) > MAX_DIGITS) {
        throw tooManyDigits();
      }
      return value.scale() < 0 ? value.setScale(0) : value;
    } catch (NumberFormatException e) {
      throw new BadValue("is not a number");
    }
  }

  /** The number with a decimal point and no thousands marks. */
  private String withPoint(String number) {
    Matcher grouped = Forms.GROUPED.matcher(number);
    boolean certain = mark == DecimalMark.POINT || mark == DecimalMark.COMMA;
    char point = mark == DecimalMark.COMMA ? ',' : '.';
    if (grouped.matches()) {
      String group = grouped.group("group");
      boolean oneMark = grouped.group("more").isEmpty() && grouped.group("fraction") == null;
      if (oneMark && (group.equals(".") || group.equals(","))) {
        if (group.charAt(0) == point && mark != DecimalMark.UNKNOWN) {
          return number.replace(',', '.');
        }
        if (!certain) {
          throw new BadValue(
              "could have a fraction or count thousands; settle it with --decimal-mark . or ,");
        }
      }
      return number.replace(group, "").replace(',', '.');
    }
    char other = point == '.' ? ',' : '.';
    if (certain && number.indexOf(other) >= 0 && DecimalMark.shownBy(number) != null) {
      throw new BadValue(
          "has the decimal mark '"
              + other
              + "' where '"
              + point
              + "' is expected; see --decimal-mark");
    }
    return number.replace(',', '.');
  }

  private static BadValue tooManyDigits() {
    return new BadValue("has more than the limit of " + MAX_DIGITS + " digits");
  }

  /** Compiled only when an unusual number is met. */
  private static final class Forms {
    static final Pattern GROUPED =
        Pattern.compile(
            "[-+]?[1-9]\\d{0,2}(?<group>[., '])\\d{3}(?<more>(?:\\k<group>\\d{3})*)"
                + "(?<fraction>(?!\\k<group>)[.,]\\d+)?");
  }
}
