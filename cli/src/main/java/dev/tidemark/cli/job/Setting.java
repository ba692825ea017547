package dev.tidemark.cli.job;

import java.time.DateTimeException;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * One node of a job: a scalar, a list or a mapping. It knows where it was written, as a file and
 * line or as a flag, so whatever reads it can name the place of a mistake.
 */
public final class Setting {
  /**
   * A single value.
   *
   * @param value a String, Long, BigDecimal, Double, Boolean or null
   * @param text the value's own spelling, which keeps {@code 1.10} from turning into {@code 1.1}
   * @param secrets for the text and each part of it that is secret, what is shown in its place
   */
  record Scalar(@Nullable Object value, String text, Map<String, String> secrets) {
    String shown() {
      return secrets.getOrDefault(text, text);
    }
  }

  /** A secret shorter than this is hidden only as a whole word, or it would garble a message. */
  private static final int SHORT_SECRET = 4;

  private final String place;
  private final Object content;

  private Setting(String place, Object content) {
    this.place = place;
    this.content = content;
  }

  static Setting of(String place, Scalar scalar) {
    return new Setting(place, scalar);
  }

  /** A scalar that holds a string, a whole number or a boolean. */
  public static Setting scalar(String place, Object value) {
    return secret(place, value, value.toString());
  }

  /** A scalar that is printed as {@code shown}. */
  public static Setting secret(String place, Object value, String shown) {
    String text = value.toString();
    return of(place, new Scalar(value, text, text.equals(shown) ? Map.of() : Map.of(text, shown)));
  }

  public static Setting list(String place, List<Setting> items) {
    return new Setting(place, List.copyOf(items));
  }

  public static Setting mapping(String place, Map<String, Setting> entries) {
    return new Setting(place, new LinkedHashMap<>(entries));
  }

  public String place() {
    return place;
  }

  public boolean isMapping() {
    return content instanceof Map;
  }

  public boolean isList() {
    return content instanceof List;
  }

  public boolean isNull() {
    return content instanceof Scalar scalar && scalar.value() == null;
  }

  /** The scalar's value with the type that YAML gives it. */
  public @Nullable Object value() {
    return scalar().value();
  }

  public String text() {
    return scalar().text();
  }

  public boolean bool() {
    return choice("value", Map.of("true", true, "false", false));
  }

  /** A whole number of 1 or more. */
  public int count() {
    if (!text().matches("0*[1-9]\\d{0,8}")) {
      throw mistake("expected a whole number from 1 to 999999999, not '" + text() + "'");
    }
    return Integer.parseInt(text());
  }

  /** The value that this setting names, in any letter case. */
  public <T> T choice(String kind, Map<String, T> values) {
    T chosen = values.get(text().toLowerCase(Locale.ROOT));
    if (chosen == null) {
      throw unknown(kind, text(), values.keySet().stream().sorted().toList());
    }
    return chosen;
  }

  /** The items of a list. Anything else stands for a list of itself alone. */
  @SuppressWarnings("unchecked")
  public List<Setting> items() {
    return isList() ? (List<Setting>) content : isNull() ? List.of() : List.of(this);
  }

  public List<String> texts() {
    return items().stream().map(Setting::text).toList();
  }

  /** The entries of a mapping, in the order written. */
  @SuppressWarnings("unchecked")
  public Map<String, Setting> entries() {
    if (isNull()) {
      return Map.of();
    }
    if (!isMapping()) {
      throw mistake("expected keys and values here");
    }
    return (Map<String, Setting>) content;
  }

  /** The value under a key, unless it is missing or empty. */
  public Optional<Setting> find(String key) {
    return Optional.ofNullable(entries().get(key)).filter(found -> !found.isNull());
  }

  public Setting get(String key) {
    return find(key).orElseThrow(() -> mistake("'" + key + "' is missing"));
  }

  /** Whether a key is there and true. */
  public boolean isOn(String key) {
    return find(key).map(Setting::bool).orElse(false);
  }

  /** Refuses any other keys than these, and returns this mapping. */
  public Setting allow(String... keys) {
    return allow(Arrays.asList(keys));
  }

  /** Refuses any other keys than these, and returns this mapping. */
  public Setting allow(Collection<String> keys) {
    entries()
        .forEach(
            (key, value) -> {
              if (!keys.contains(key)) {
                throw value.unknown("key", key, keys);
              }
            });
    return this;
  }

  /** This tree as plain maps and lists, with each scalar turned into a value by {@code leaf}. */
  public @Nullable Object plain(Function<Setting, @Nullable Object> leaf) {
    if (isMapping()) {
      Map<String, @Nullable Object> plain = new LinkedHashMap<>();
      entries().forEach((key, value) -> plain.put(key, value.plain(leaf)));
      return plain;
    }
    return isList() ? items().stream().map(item -> item.plain(leaf)).toList() : leaf.apply(this);
  }

  /** Parses the text, and blames this setting if the parser refuses it. */
  public <T> T parse(Function<String, T> parser) {
    return blame(() -> parser.apply(text()));
  }

  /** Does some work with this setting, and blames the setting if an argument is refused. */
  public <T> T blame(Supplier<T> work) {
    try {
      return work.get();
    } catch (IllegalArgumentException | DateTimeException e) {
      throw mistake(String.valueOf(e.getMessage()));
    }
  }

  public Mistake unknown(String kind, String name, Collection<String> known) {
    return mistake(Mistake.unknown(kind, name, known));
  }

  public Mistake mistake(String message) {
    return new Mistake((place.isEmpty() ? "" : place + ": ") + withoutSecrets(message));
  }

  /** The message with every secret at or below this setting put back as it was written. */
  private String withoutSecrets(String message) {
    Map<String, String> secrets = new HashMap<>();
    addSecretsTo(secrets);
    secrets.remove("");
    if (secrets.isEmpty()) {
      return message;
    }
    String any =
        secrets.keySet().stream()
            .sorted(Comparator.comparingInt(String::length).reversed())
            .map(
                secret ->
                    secret.length() < SHORT_SECRET
                        ? "(?<!\\w)" + Pattern.quote(secret) + "(?!\\w)"
                        : Pattern.quote(secret))
            .collect(Collectors.joining("|"));
    return Pattern.compile(any)
        .matcher(message)
        .replaceAll(found -> Matcher.quoteReplacement(secrets.get(found.group())));
  }

  private void addSecretsTo(Map<String, String> secrets) {
    if (content instanceof Scalar scalar) {
      secrets.putAll(scalar.secrets());
    } else {
      (isList() ? items() : entries().values()).forEach(child -> child.addSecretsTo(secrets));
    }
  }

  Scalar scalar() {
    if (content instanceof Scalar scalar) {
      return scalar;
    }
    throw mistake("expected a single value here, not a " + (isList() ? "list" : "mapping"));
  }
}
