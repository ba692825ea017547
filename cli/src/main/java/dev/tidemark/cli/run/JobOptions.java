package dev.tidemark.cli.run;

import dev.tidemark.cli.classpath.ClassPath;
import dev.tidemark.cli.classpath.OptionalPart;
import dev.tidemark.cli.job.Mistake;
import dev.tidemark.cli.job.Setting;
import dev.tidemark.cli.steps.Surroundings.Engine;
import dev.tidemark.runner.TidemarkOptions;
import dev.tidemark.runner.TidemarkRunner;
import java.beans.Introspector;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.Collection;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.beam.sdk.options.PipelineOptionsFactory;

/** A job's pipeline options, by their Java names, each with the place where it was given. */
public final class JobOptions {
  private static final String LATE_OUTPUT = "lateOutput";
  private static final Pattern WORD_BREAK = Pattern.compile("[_-]([a-z])");
  private static final Set<String> FOR_PYTHON =
      Set.of("yamlExperimentalFeatures", "pickleLibrary", "saveMainSession");

  private final Map<String, Setting> options = new LinkedHashMap<>();

  /** Merges mappings of options, later ones winning. A name may also be in snake_case. */
  public JobOptions(List<Setting> mappings) {
    for (Setting mapping : mappings) {
      mapping.entries().forEach((name, value) -> options.put(camelCase(name), value));
    }
    options.keySet().removeAll(FOR_PYTHON);
    options.values().removeIf(Setting::isNull);
  }

  /** The options among some words of a command line that look like {@code --name=value}. */
  public static Setting fromWords(List<String> words) {
    Map<String, Setting> named = new LinkedHashMap<>();
    for (String word : words) {
      String[] parts = word.split("=", 2);
      named.put(
          parts[0].replaceFirst("^-+", ""),
          Setting.scalar(parts[0], parts.length == 2 ? parts[1] : true));
    }
    return Setting.mapping("", named);
  }

  public Engine engine() {
    if (find("runner")
        .filter(name -> !name.text().matches("(?i)(.*\\.)?tidemark(runner)?"))
        .isEmpty()) {
      return Engine.TIDEMARK;
    }
    // Flink's other masters are [auto] and [local].
    return find("flinkMaster").filter(master -> !master.text().startsWith("[")).isPresent()
        ? Engine.CLUSTER
        : Engine.OTHER;
  }

  /** Refuses the options of one runner when the job is to run on another. */
  public void checkAgainstRunner() {
    if (engine() == Engine.TIDEMARK) {
      find("flinkMaster")
          .ifPresent(
              master -> {
                throw master.mistake("a Flink cluster needs --runner=FlinkRunner too");
              });
      return;
    }
    Set<String> embedded = namesIn(List.of(TidemarkOptions.class));
    embedded.removeAll(namesIn(List.of(PipelineOptions.class)));
    embedded.add(LATE_OUTPUT);
    options.forEach(
        (name, value) -> {
          if (embedded.contains(name)) {
            String instead =
                switch (name) {
                  case "workers" -> "; Flink has --parallelism";
                  case "checkpointDir", "checkpointInterval" ->
                      "; Flink has --checkpointingInterval and --stateBackendStoragePath";
                  default -> "";
                };
            throw value.mistake("only the embedded runner has the option " + name + instead);
          }
        });
  }

  public Optional<Setting> find(String name) {
    return Optional.ofNullable(options.get(name));
  }

  Optional<Setting> lateOutput() {
    return find(LATE_OUTPUT);
  }

  boolean isFlink() {
    return find("runner")
        .filter(name -> name.text().toLowerCase(Locale.ROOT).contains("flink"))
        .isPresent();
  }

  Set<OptionalPart> parts() {
    Set<OptionalPart> parts = EnumSet.noneOf(OptionalPart.class);
    if (isFlink()) {
      parts.add(OptionalPart.FLINK);
    }
    find("dashboardPort").ifPresent(port -> parts.add(OptionalPart.DASHBOARD));
    return parts;
  }

  /**
   * Spares Beam the options that this job does not name. Call it once the class path is whole,
   * before Beam is first used, and only if no code of the user's parses options.
   */
  public void narrowRegistry() {
    Set<String> own = namesIn(List.of(TidemarkOptions.class));
    own.add(LATE_OUTPUT);
    if (ClassPath.isBare() && own.containsAll(options.keySet())) {
      OptionRegistry.listOwnOnly();
    }
  }

  /** The options as Beam holds them. The optional parts must have been loaded. */
  TidemarkOptions toBeam() {
    Map<String, Setting> beam = new LinkedHashMap<>(options);
    beam.remove(LATE_OUTPUT);
    try {
      TidemarkOptions parsed = parse(beam);
      if (engine() == Engine.TIDEMARK) {
        parsed.setRunner(TidemarkRunner.class);
      }
      return parsed;
    } catch (IllegalArgumentException e) {
      beam.forEach(JobOptions::checkAlone);
      throw e;
    }
  }

  private static void checkAlone(String name, Setting value) {
    Set<String> known = namesIn(PipelineOptionsFactory.getRegisteredOptions());
    if (!known.contains(name)) {
      throw known.stream().anyMatch(option -> Mistake.isNear(name, option))
          ? value.unknown("option", name, known)
          : value.mistake("unknown option '" + name + "'");
    }
    try {
      parse(Map.of(name, value));
    } catch (IllegalArgumentException e) {
      throw name.equals("runner")
          ? value.unknown("runner", value.text(), List.of("TidemarkRunner", "FlinkRunner"))
          : value.mistake("'" + String.join(",", value.texts()) + "' is not a valid " + name);
    }
  }

  private static TidemarkOptions parse(Map<String, Setting> options) {
    return PipelineOptionsFactory.fromArgs(
            options.entrySet().stream()
                .flatMap(
                    option ->
                        option.getValue().texts().stream()
                            .map(text -> "--" + option.getKey() + "=" + text))
                .toArray(String[]::new))
        .as(TidemarkOptions.class);
  }

  private static Set<String> namesIn(Collection<Class<? extends PipelineOptions>> interfaces) {
    return interfaces.stream()
        .flatMap(type -> Arrays.stream(type.getMethods()))
        .map(Method::getName)
        .filter(method -> method.startsWith("set"))
        .map(setter -> Introspector.decapitalize(setter.substring("set".length())))
        .collect(Collectors.toCollection(TreeSet::new));
  }

  private static String camelCase(String name) {
    return WORD_BREAK.matcher(name).replaceAll(word -> word.group(1).toUpperCase(Locale.ROOT));
  }
}
