package dev.tidemark.cli.expression;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.tidemark.cli.job.JobFile;
import dev.tidemark.cli.job.Setting;
import dev.tidemark.io.parse.Schemas;
import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.beam.sdk.schemas.Schema;
import org.apache.beam.sdk.schemas.Schema.FieldType;
import org.apache.beam.sdk.schemas.Schema.TypeName;
import org.jspecify.annotations.Nullable;

/** Column types as job files write them and as messages show them. */
public final class Types {
  private Types() {}

  /** Reads a schema written as {@code id:long,name:string}, or as a JSON schema. */
  public static Schema parseSchema(Setting spec) {
    if (!spec.isMapping() && !spec.text().strip().startsWith("{")) {
      return spec.parse(Schemas::parse);
    }
    Setting object = spec.isMapping() ? spec : JobFile.parse(spec.place(), spec.text(), Map.of());
    List<String> required = object.find("required").map(Setting::texts).orElse(List.of());
    Schema.Builder schema = Schema.builder();
    object
        .get("properties")
        .entries()
        .forEach(
            (name, type) ->
                schema.addField(name, parse(type).withNullable(!required.contains(name))));
    return schema.build();
  }

  /** Reads a type of a JSON schema, or its bare name. */
  static FieldType parse(Setting spec) {
    Setting name = spec.isMapping() ? spec.get("type") : spec;
    boolean time =
        spec.isMapping()
            && spec.find("format").filter(f -> f.text().equals("date-time")).isPresent();
    return switch (name.text()) {
      case "string" -> time ? FieldType.DATETIME : FieldType.STRING;
      case "integer" -> FieldType.INT64;
      case "number" -> FieldType.DOUBLE;
      case "boolean" -> FieldType.BOOLEAN;
      case "array" -> FieldType.array(parse(spec.get("items")));
      case "object" -> FieldType.row(parseSchema(spec));
      default ->
          throw name.unknown(
              "type",
              name.text(),
              List.of("string", "integer", "number", "boolean", "array", "object"));
    };
  }

  /** The type of a scalar of a job file. */
  public static FieldType of(Object scalar) {
    if (scalar instanceof Long) {
      return FieldType.INT64;
    }
    if (scalar instanceof Double) {
      return FieldType.DOUBLE;
    }
    if (scalar instanceof BigDecimal) {
      return FieldType.DECIMAL;
    }
    return scalar instanceof Boolean ? FieldType.BOOLEAN : FieldType.STRING;
  }

  /** The type that holds the values of two types, or null if there is none. */
  public static @Nullable FieldType common(FieldType a, FieldType b) {
    FieldType type;
    if (isNumber(a) && isNumber(b) && a.getTypeName() != b.getTypeName()) {
      List<TypeName> both = List.of(a.getTypeName(), b.getTypeName());
      type =
          both.contains(TypeName.DECIMAL)
              ? FieldType.DECIMAL
              : both.stream().allMatch(Types::isWhole) ? FieldType.INT64 : FieldType.DOUBLE;
    } else if (a.getTypeName().isCollectionType() && b.getTypeName().isCollectionType()) {
      FieldType item = common(itemOf(a), itemOf(b));
      type = item == null ? null : FieldType.array(item);
    } else {
      type = a.withNullable(true).equals(b.withNullable(true)) ? a : null;
    }
    return type == null ? null : type.withNullable(a.getNullable() || b.getNullable());
  }

  /** Whether values of one type can be converted to another, though a single one may still fail. */
  static boolean converts(FieldType from, FieldType to) {
    boolean text = from.getTypeName() == TypeName.STRING;
    return switch (to.getTypeName()) {
      case STRING -> true;
      case INT64, DOUBLE -> text || isNumber(from);
      case BOOLEAN, DATETIME -> text || from.getTypeName() == to.getTypeName();
      case ARRAY -> from.getTypeName().isCollectionType() && converts(itemOf(from), itemOf(to));
      default -> describe(from).equals(describe(to));
    };
  }

  public static boolean isWhole(TypeName type) {
    return List.of(TypeName.BYTE, TypeName.INT16, TypeName.INT32, TypeName.INT64).contains(type);
  }

  public static boolean isNumber(FieldType type) {
    return type.getTypeName().isNumericType();
  }

  /** The type of a list's items. */
  public static FieldType itemOf(FieldType list) {
    return requireNonNull(list.getCollectionElementType());
  }

  /** A schema as {@code id:long, name:string}. */
  public static String describe(Schema schema) {
    return schema.getFields().stream()
        .map(field -> field.getName() + ":" + describe(field.getType()))
        .collect(joining(", "));
  }

  public static String describe(FieldType type) {
    return switch (type.getTypeName()) {
      case INT16 -> "short";
      case INT32 -> "int";
      case INT64 -> "long";
      case DATETIME -> "timestamp";
      case ARRAY, ITERABLE -> "[" + describe(itemOf(type)) + "]";
      case ROW -> "{" + describe(requireNonNull(type.getRowSchema())) + "}";
      case LOGICAL_TYPE -> describe(requireNonNull(type.getLogicalType()).getBaseType());
      default -> type.getTypeName().name().toLowerCase(Locale.ROOT);
    };
  }
}
