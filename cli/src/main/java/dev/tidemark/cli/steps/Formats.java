package dev.tidemark.cli.steps;

import dev.tidemark.cli.expression.Types;
import dev.tidemark.cli.job.Setting;
import dev.tidemark.io.parse.InputFormat;
import dev.tidemark.io.parse.RowFormat;
import java.nio.charset.Charset;
import java.time.ZoneId;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The keys that say how a source's text becomes rows. */
final class Formats {
  private static final List<String> KEYS =
      List.of(
          "format",
          "schema",
          "encoding",
          "delimiter",
          "decimal_mark",
          "no_header",
          "time",
          "time_format",
          "zone",
          "watermark_delay");

  private Formats() {}

  /** The keys of every source of rows, and those of one kind. */
  static List<String> keysWith(String... own) {
    return Stream.concat(Stream.of(own), KEYS.stream()).toList();
  }

  /** The format of a source's config; {@code usual} stands in for a {@code format} key. */
  static RowFormat of(Step step, @Nullable InputFormat usual) {
    RowFormat format = usual == null ? RowFormat.create() : RowFormat.create().withFormat(usual);
    for (Map.Entry<String, Setting> entry : step.config().entries().entrySet()) {
      RowFormat before = format;
      Setting value = entry.getValue();
      format = value.isNull() ? before : value.blame(() -> with(before, entry.getKey(), value));
    }
    if (step.wanted() != null) {
      format = format.withColumns(step.wanted());
      if (step.plan().surroundings().keepsLateRows()) {
        format = format.withOriginals();
      }
    }
    return format;
  }

  private static RowFormat with(RowFormat format, String key, Setting value) {
    return switch (key) {
      case "format" -> format.withFormat(InputFormat.parse(value.text().toLowerCase(Locale.ROOT)));
      case "schema" -> format.withSchema(Types.parseSchema(value));
      case "encoding" -> format.withEncoding(charset(value));
      case "delimiter" -> format.withDelimiter(character(value));
      case "decimal_mark" -> format.withDecimalMark(character(value));
      case "no_header" -> value.bool() ? format.withoutHeader() : format;
      case "time" -> format.withTime(value.text());
      case "time_format" -> format.withTimeFormat(value.text());
      case "zone" -> format.withZone(ZoneId.of(value.text()));
      default -> format;
    };
  }

  private static Charset charset(Setting name) {
    try {
      return Charset.forName(name.text());
    } catch (IllegalArgumentException e) {
      throw name.mistake(
          "unknown encoding '" + name.text() + "'; common ones are UTF-8, UTF-16 and windows-1252");
    }
  }

  private static char character(Setting value) {
    String text = value.text().matches("\\\\t|tab") ? "\t" : value.text();
    if (text.length() != 1) {
      throw value.mistake("expected one character, not '" + text + "'");
    }
    return text.charAt(0);
  }
}
