package dev.tidemark.cli.job;

import dev.tidemark.cli.job.Setting.Scalar;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.snakeyaml.engine.v2.api.Dump;
import org.snakeyaml.engine.v2.api.DumpSettings;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.lowlevel.Compose;
import org.snakeyaml.engine.v2.common.FlowStyle;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.NodeTuple;
import org.snakeyaml.engine.v2.nodes.ScalarNode;
import org.snakeyaml.engine.v2.nodes.SequenceNode;
import org.snakeyaml.engine.v2.nodes.Tag;
import org.snakeyaml.engine.v2.schema.CoreSchema;

/**
 * Reads and prints jobs as YAML. Only YAML's tree of nodes is built, never an object that the file
 * names, and {@code ${NAME}} is filled in afterwards, so a secret is never taken for YAML.
 */
public final class JobFile {
  private static final int MAX_BYTES = 3 << 20;
  private static final int MAX_DEPTH = 64;
  private static final int MAX_NODES = 1_000_000;
  private static final Pattern VARIABLE = Pattern.compile("\\$(\\$?)\\{([A-Za-z_]\\w*)}");
  private static final Pattern WHOLE = Pattern.compile("[-+]?(0|[1-9]\\d*)");
  private static final List<Tag> DATA_TAGS =
      List.of(Tag.MAP, Tag.SEQ, Tag.STR, Tag.INT, Tag.FLOAT, Tag.BOOL, Tag.NULL, Tag.ENV_TAG);

  private final String name;
  private final Map<String, String> environment;
  private int nodes;

  private JobFile(String name, Map<String, String> environment) {
    this.name = name;
    this.environment = environment;
  }

  /** Reads a job file, with this process's environment. */
  public static Setting read(Path file) throws IOException {
    if (Files.isDirectory(file) || Files.size(file) > MAX_BYTES) {
      throw new Mistake(file + ": a job is one file of at most 3 MB");
    }
    try {
      return parse(file.toString(), Files.readString(file), System.getenv());
    } catch (CharacterCodingException e) {
      throw new Mistake(file + ": not UTF-8 text", e);
    }
  }

  /** Reads a job's text; {@code name} stands for the file in messages. */
  public static Setting parse(String name, String yaml, Map<String, String> environment) {
    JobFile file = new JobFile(name, environment);
    try {
      Node root =
          new Compose(LoadSettings.builder().setSchema(new CoreSchema()).build())
              .composeString(yaml)
              .orElseThrow(() -> new Mistake(name + ": the file is empty"));
      return file.convert(root, file.place(root.getStartMark()), 0);
    } catch (MarkedYamlEngineException e) {
      throw new Mistake(file.place(e.getProblemMark()) + ": not valid YAML: " + e.getProblem(), e);
    } catch (YamlEngineException e) {
      throw new Mistake(name + ": not valid YAML: " + e.getMessage(), e);
    } catch (StackOverflowError e) {
      throw new Mistake(name + ": nested more than " + MAX_DEPTH + " deep", e);
    }
  }

  /** The job as the text of a job file, without its secrets. */
  public static String print(Setting job) {
    DumpSettings style =
        DumpSettings.builder()
            .setSchema(new CoreSchema())
            .setDefaultFlowStyle(FlowStyle.BLOCK)
            .setIndicatorIndent(2)
            .setIndentWithIndicator(true)
            .setSplitLines(false)
            .build();
    return new Dump(style).dumpToString(job.plain(JobFile::printed));
  }

  private static @Nullable Object printed(Setting setting) {
    Scalar scalar = setting.scalar();
    if (!scalar.shown().equals(scalar.text())) {
      return scalar.shown();
    }
    return scalar.value() instanceof String text
        ? VARIABLE.matcher(text).replaceAll("\\$$0")
        : scalar.value();
  }

  private Setting convert(Node node, String place, int depth) {
    if (depth > MAX_DEPTH) {
      throw new Mistake(place + ": nested more than " + MAX_DEPTH + " deep");
    }
    if (++nodes > MAX_NODES) {
      throw new Mistake(place + ": the aliases expand to more than a million values");
    }
    if (!DATA_TAGS.contains(node.getTag())) {
      throw new Mistake(place + ": a job file is plain data, without tags like " + node.getTag());
    }
    if (node instanceof SequenceNode list) {
      List<Setting> items = new ArrayList<>();
      for (Node item : list.getValue()) {
        items.add(convert(item, place(item.getStartMark()), depth + 1));
      }
      return Setting.list(place, items);
    }
    if (node instanceof MappingNode mapping) {
      return Setting.mapping(place, entries(mapping, depth));
    }
    return Setting.of(place, scalar((ScalarNode) node, place));
  }

  private Map<String, Setting> entries(MappingNode mapping, int depth) {
    Map<String, Setting> entries = new LinkedHashMap<>();
    for (NodeTuple entry : mapping.getValue()) {
      String place = place(entry.getKeyNode().getStartMark());
      if (!(entry.getKeyNode() instanceof ScalarNode key)) {
        throw new Mistake(place + ": a key must be a single word; quote text that holds { or [");
      }
      if (entries.put(key.getValue(), convert(entry.getValueNode(), place, depth + 1)) != null) {
        throw new Mistake(place + ": '" + key.getValue() + "' is given twice");
      }
    }
    return entries;
  }

  private Scalar scalar(ScalarNode node, String place) {
    String written = node.getValue();
    Map<String, String> secrets = new HashMap<>();
    String text =
        VARIABLE
            .matcher(written)
            .replaceAll(
                found -> {
                  if (!found.group(1).isEmpty()) {
                    return Matcher.quoteReplacement(found.group().substring(1));
                  }
                  String value = variable(found.group(2), place);
                  secrets.put(value, found.group());
                  return Matcher.quoteReplacement(value);
                });
    if (!text.equals(written)) {
      secrets.put(text, written);
    }
    return new Scalar(typed(node.getTag(), text), text, Map.copyOf(secrets));
  }

  private String variable(String variable, String place) {
    String value = environment.get(variable);
    if (value == null) {
      throw new Mistake(place + ": the environment variable " + variable + " is not set");
    }
    return value;
  }

  /** A number that would lose something as a number, such as 007, stays text. */
  private static @Nullable Object typed(Tag tag, String text) {
    if (tag.equals(Tag.NULL)) {
      return null;
    }
    if (tag.equals(Tag.BOOL)) {
      return Boolean.valueOf(text);
    }
    if (tag.equals(Tag.INT) && WHOLE.matcher(text).matches()) {
      BigDecimal whole = new BigDecimal(text);
      return whole.toBigInteger().bitLength() < Long.SIZE ? (Object) whole.longValue() : whole;
    }
    if (tag.equals(Tag.FLOAT) && text.matches("[-+]?\\.?\\d[-+.\\deE]*")) {
      return Double.valueOf(text);
    }
    return text;
  }

  private String place(Optional<Mark> mark) {
    return mark.map(at -> name + ":" + (at.getLine() + 1)).orElse(name);
  }
}
