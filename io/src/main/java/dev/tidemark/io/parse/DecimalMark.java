package dev.tidemark.io.parse;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** What is known about the mark between a number's whole part and its fraction. */
enum DecimalMark {
  POINT,
  COMMA,
  /** {@code 1.234} has a fraction, as in most files, but {@code 1,234} could be either. */
  PROBABLY_POINT,
  /** Both {@code 1.234} and {@code 1,234} could be either. */
  UNKNOWN;

  /** The mark that the cells prove, or null if they prove neither or both. */
  static @Nullable DecimalMark shownBy(List<String> cells) {
    DecimalMark shown = null;
    for (String cell : cells) {
      DecimalMark mark = shownBy(cell);
      if (mark != null) {
        if (shown != null && shown != mark) {
          return null;
        }
        shown = mark;
      }
    }
    return shown;
  }

  /** The mark that a number proves: {@code 12,5} and {@code 1.234,567} do, {@code 1,234} not. */
  static @Nullable DecimalMark shownBy(String number) {
    int first = number.startsWith("-") || number.startsWith("+") ? 1 : 0;
    int last = -1;
    for (int i = first; i < number.length(); i++) {
      char c = number.charAt(i);
      if (c == '.' || c == ',') {
        last = i;
      } else if (c < '0' || c > '9') {
        return null;
      }
    }
    if (last < 0 || last == number.length() - 1) {
      return null;
    }
    char c = number.charAt(last);
    boolean inThrees = number.length() - last == 4;
    if (number.indexOf(c) < last) {
      return null;
    }
    boolean couldGroup =
        inThrees && last > first && last - first <= 3 && number.charAt(first) != '0';
    return couldGroup ? null : c == '.' ? POINT : COMMA;
  }
}
