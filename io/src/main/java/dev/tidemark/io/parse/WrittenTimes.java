package dev.tidemark.io.parse;

import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads times by a given pattern, or by the forms in common use. */
final class WrittenTimes {
  private static final String CLOCK = "[h:mm[:ss][ ]a][H:mm[:ss#]]";
  private static final String OFFSET = "[ ][XXXXX][XX][X]['['VV']'][z]";
  private static final String TIME = "[[,][ ]['T']" + CLOCK + OFFSET + "]";
  private static final List<String> COMMON =
      List.of(
          "uuuu[-][/][.]M[-][/][.]d" + TIME,
          "uuuuMMdd'T'HHmm[ss#]" + OFFSET,
          "[EEEE, ][EEE, ]d[ ][-][MMMM][MMM][ ][-]uuuu" + TIME,
          "['[']d/MMM/uuuu:H:mm:ss#" + OFFSET + "[']']",
          "[EEEE, ][EEE, ][MMMM][MMM] d[,] uuuu" + TIME,
          "['[']EEE MMM [ ]d H:mm:ss# [XX ][z ]uuuu[']']");
  private static final Pattern DAY_AND_MONTH =
      Pattern.compile("(\\d{1,2})([/.-])(\\d{1,2})\\2(\\d{4}|\\d{2})(\\D.*)?");

  private final RowFormat format;

  /** The forms to try, with the one that last matched in front. */
  private final List<DateTimeFormatter> forms = new ArrayList<>();

  WrittenTimes(RowFormat format, List<String> sample) {
    this.format = format;
    if (format.timeFormat != null) {
      forms.add(formatter(format.timeFormat));
      return;
    }
    COMMON.forEach(pattern -> forms.add(withFractions(pattern)));
    boolean dayFirst = false;
    boolean monthFirst = false;
    for (String cell : sample) {
      Matcher date = DAY_AND_MONTH.matcher(cell);
      if (date.matches()) {
        dayFirst |= Integer.parseInt(date.group(1)) > 12;
        monthFirst |= Integer.parseInt(date.group(3)) > 12;
      }
    }
    if (dayFirst != monthFirst) {
      forms.add(withFractions((dayFirst ? "d[-][/][.]M" : "M[-][/][.]d") + "[-][/][.]uuuu" + TIME));
    }
  }

  static DateTimeFormatter formatter(String pattern) {
    try {
      DateTimeFormatterBuilder builder = new DateTimeFormatterBuilder().parseCaseInsensitive();
      builder.appendPattern(pattern);
      if (pattern.indexOf('y') >= 0) {
        builder.parseDefaulting(ChronoField.ERA, 1);
      }
      return finish(builder);
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException(
          "bad time format '"
              + pattern
              + "' ("
              + e.getMessage()
              + "): use a pattern such as 'dd/MM/yyyy HH:mm', or epoch-s, epoch-ms, epoch-us, epoch-ns or spreadsheet",
          e);
    }
  }

  long parse(String text) {
    for (int i = 0; i < forms.size(); i++) {
      DateTimeFormatter form = forms.get(i);
      try {
        long millis = millis(form.parse(text));
        Collections.swap(forms, 0, i);
        return millis;
      } catch (DateTimeException | ArithmeticException notThisForm) {
        // The next form may fit.
      }
    }
    throw new BadValue(whyNot(text));
  }

  private long millis(TemporalAccessor parsed) {
    LocalTime time = parsed.query(TemporalQueries.localTime());
    if (time == null
        && (parsed.isSupported(ChronoField.HOUR_OF_AMPM)
            || parsed.isSupported(ChronoField.MINUTE_OF_HOUR))) {
      throw new BadValue(
          "has no hour of the day; in --time-format, HH counts 24 hours and hh needs a for AM or PM");
    }
    ZoneOffset offset = parsed.query(TemporalQueries.offset());
    ZoneId zone = offset != null ? offset : parsed.query(TemporalQueries.zoneId());
    return LocalDate.from(parsed)
        .atTime(time == null ? LocalTime.MIDNIGHT : time)
        .atZone(zone == null ? format.zone : zone)
        .toInstant()
        .toEpochMilli();
  }

  private String whyNot(String text) {
    if (format.timeFormat != null) {
      return "is not a date and time in the --time-format '" + format.timeFormat + "'";
    }
    Matcher date = DAY_AND_MONTH.matcher(text);
    if (!date.matches()) {
      return "is not a time in a known form; describe it with --time-format, such as 'dd/MM/yyyy HH:mm'";
    }
    String mark = date.group(2);
    String clock = date.group(5) == null ? "" : date.group(5);
    String rest =
        mark
            + "y".repeat(date.group(4).length())
            + clock
                .replaceFirst("\\d+:\\d+", clock.matches("(?i).*[ap]m") ? "h:mm" : "H:mm")
                .replaceFirst(":\\d+", ":ss")
                .replaceFirst("(?i)[ap]m$", "a");
    return "could have the day or the month first; settle it with --time-format '"
        + Names.printable("d" + mark + "M" + rest)
        + "' or '"
        + Names.printable("M" + mark + "d" + rest)
        + "'";
  }

  /** A pattern in which {@code #} stands for an optional fraction of a second. */
  private static DateTimeFormatter withFractions(String pattern) {
    DateTimeFormatterBuilder builder = new DateTimeFormatterBuilder().parseCaseInsensitive();
    String[] parts = pattern.split("#", -1);
    builder.appendPattern(parts[0]);
    for (int i = 1; i < parts.length; i++) {
      builder.appendFraction(ChronoField.NANO_OF_SECOND, 0, 9, true).appendPattern(parts[i]);
    }
    return finish(builder);
  }

  private static DateTimeFormatter finish(DateTimeFormatterBuilder builder) {
    return builder.toFormatter(Locale.US).withResolverStyle(ResolverStyle.STRICT);
  }
}
