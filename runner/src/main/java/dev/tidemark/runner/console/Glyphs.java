package dev.tidemark.runner.console;

import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Makes users' text safe for a terminal, and measures it in the terminal's cells. */
final class Glyphs {
  /** Controls, line breaks, lone surrogates and the marks that turn the direction of text. */
  private static final Pattern UNSAFE =
      Pattern.compile(
          "[\\p{Cc}\\p{Zl}\\p{Zp}\\p{Cs}\\x{61C}\\x{200E}\\x{200F}\\x{202A}-\\x{202E}\\x{2066}-\\x{2069}]");

  private static final Pattern GRAPHEME = Pattern.compile("\\X");
  private static final Pattern INVISIBLE = Pattern.compile("[\\p{Mn}\\p{Me}\\p{Cf}]+");

  /** A grapheme that holds one of these fills two cells: East Asian wide forms, and emoji. */
  private static final Pattern WIDE =
      Pattern.compile(
          "[\\x{1100}-\\x{115F}\\x{2E80}-\\x{303E}\\x{3041}-\\x{A4CF}\\x{A960}-\\x{A97F}"
              + "\\x{AC00}-\\x{D7A3}\\x{F900}-\\x{FAFF}\\x{FE0F}-\\x{FE19}\\x{FE30}-\\x{FE6F}"
              + "\\x{FF01}-\\x{FF60}\\x{FFE0}-\\x{FFE6}\\x{20000}-\\x{3FFFD}"
              + "\\x{231A}\\x{231B}\\x{23E9}-\\x{23EC}\\x{23F0}\\x{23F3}\\x{2614}\\x{2615}"
              + "\\x{2648}-\\x{2653}\\x{267F}\\x{2693}\\x{26A1}\\x{26AA}\\x{26AB}\\x{26BD}\\x{26BE}"
              + "\\x{26C4}\\x{26C5}\\x{26D4}\\x{26EA}\\x{26F2}\\x{26F3}\\x{26F5}\\x{26FA}\\x{26FD}"
              + "\\x{2705}\\x{270A}\\x{270B}\\x{2728}\\x{274C}\\x{274E}\\x{2753}-\\x{2755}\\x{2757}"
              + "\\x{2795}-\\x{2797}\\x{2B1B}\\x{2B1C}\\x{2B50}\\x{2B55}\\x{1F191}-\\x{1F64F}"
              + "\\x{1F680}-\\x{1F6FF}\\x{1F7E0}-\\x{1F7F0}\\x{1F90C}-\\x{1F9FF}\\x{1FA70}-\\x{1FAFF}]");

  private Glyphs() {}

  static String escape(String text) {
    return isPlain(text)
        ? text
        : UNSAFE.matcher(text).replaceAll(match -> Matcher.quoteReplacement(escape(match)));
  }

  static int width(String text) {
    return isPlain(text)
        ? text.length()
        : GRAPHEME.matcher(text).results().mapToInt(Glyphs::width).sum();
  }

  /** Escapes the text, and cuts it with "..." if it fills more than {@code cells}. */
  static String fit(String text, int cells) {
    String safe = escape(text);
    if (width(safe) <= cells) {
      return safe;
    }
    Matcher grapheme = GRAPHEME.matcher(safe);
    int used = 0;
    int end = 0;
    while (grapheme.find() && used + width(grapheme) <= cells - 3) {
      used += width(grapheme);
      end = grapheme.end();
    }
    return safe.substring(0, end) + "...";
  }

  private static int width(MatchResult grapheme) {
    String text = grapheme.group();
    return INVISIBLE.matcher(text).matches() ? 0 : WIDE.matcher(text).find() ? 2 : 1;
  }

  private static String escape(MatchResult unsafe) {
    char c = unsafe.group().charAt(0);
    return switch (c) {
      case '\n' -> "\\n";
      case '\r' -> "\\r";
      case '\t' -> "\\t";
      default -> String.format(Locale.ROOT, "\\u%04x", (int) c);
    };
  }

  private static boolean isPlain(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (text.charAt(i) < ' ' || text.charAt(i) > '~') {
        return false;
      }
    }
    return true;
  }
}
