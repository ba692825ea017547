package dev.tidemark.cli.expression;

import dev.tidemark.cli.classpath.SourceCompiler;
import dev.tidemark.cli.classpath.SourceCompiler.CompileException;
import dev.tidemark.cli.classpath.SourceCompiler.Source;
import dev.tidemark.cli.job.Mistake;
import dev.tidemark.cli.job.Setting;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import javax.lang.model.SourceVersion;
import org.apache.beam.sdk.schemas.Schema;
import org.apache.beam.sdk.schemas.Schema.Field;
import org.apache.beam.sdk.schemas.Schema.FieldType;
import org.apache.beam.sdk.schemas.Schema.TypeName;
import org.apache.beam.sdk.util.common.ReflectHelpers;

/**
 * A Java expression over a row's columns, compiled once into a jar. Beam's {@code JavaRowUdf}
 * cannot serve here: it has no timestamp or list columns, and compiles again in every worker.
 */
final class JavaExpression {
  private static final Pattern WORD = Pattern.compile("\\p{javaJavaIdentifierPart}+");
  private static final Pattern UNKNOWN_VARIABLE = Pattern.compile("symbol: variable ([^;\\s]+)");
  private static final AtomicInteger compiled = new AtomicInteger();
  private static final String TEMPLATE =
      """
      package dev.tidemark.generated;

      import static dev.tidemark.cli.expression.Values.forJava;
      import static dev.tidemark.cli.expression.Values.toDouble;
      import java.math.*;
      import java.time.*;
      import java.util.*;

      public final class %s implements dev.tidemark.cli.expression.RowFunction {
        @Override
        @SuppressWarnings("unchecked")
        public Object apply(org.apache.beam.sdk.values.Row $row) throws Exception {
      %s
          var %s = (%s
          );
          return %3$s;
        }
      }
      """;

  private JavaExpression() {}

  /**
   * Decimal columns are {@code BigDecimal}s if the expression compiles that way, as {@code
   * fare.add(tip)} does, and otherwise {@code Double}s, as {@code fare * 2} needs.
   */
  static Expression compile(Setting spec, Schema input) {
    try {
      return compile(spec, input, false);
    } catch (CompileException asDecimals) {
      try {
        return compile(spec, input, true);
      } catch (CompileException asDoubles) {
        CompileException telling =
            asDecimals.toString().contains("BigDecimal") ? asDoubles : asDecimals;
        throw explain(spec, input, telling.problems().get(0).message());
      }
    }
  }

  private static Expression compile(Setting spec, Schema input, boolean doubles) {
    String name = "Expression" + compiled.incrementAndGet();
    String variables = variables(spec.text(), input, doubles);
    String source = TEMPLATE.formatted(name, variables, ResultType.VARIABLE, spec.text());
    ResultType result = new ResultType();
    SourceCompiler.load(List.of(new Source(name, source)), result::listenTo);
    FieldType type = spec.blame(result::get);
    try {
      RowFunction function =
          Class.forName("dev.tidemark.generated." + name, true, ReflectHelpers.findClassLoader())
              .asSubclass(RowFunction.class)
              .getConstructor()
              .newInstance();
      return new Expression(spec.place(), type, row -> Values.convert(function.apply(row), type));
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("cannot load the class of " + spec.place(), e);
    }
  }

  /** Declares the columns that the text names, and {@code row} for those that it cannot. */
  private static String variables(String text, Schema input, boolean doubles) {
    Set<String> words =
        WORD.matcher(text).results().map(MatchResult::group).collect(Collectors.toSet());
    StringBuilder variables = new StringBuilder(input.hasField("row") ? "" : "var row = $row;\n");
    for (Field field : input.getFields()) {
      if (words.contains(field.getName()) && SourceVersion.isName(field.getName())) {
        String value = "$row.getValue(" + input.indexOf(field.getName()) + ")";
        variables.append(
            doubles && field.getType().getTypeName() == TypeName.DECIMAL
                ? "Double %s = toDouble(%s);\n".formatted(field.getName(), value)
                : "%s %s = (%1$s) forJava(%s);\n"
                    .formatted(javaType(field.getType()), field.getName(), value));
      }
    }
    return variables.toString();
  }

  private static String javaType(FieldType type) {
    boolean boxed = type.getNullable();
    return switch (type.getTypeName()) {
      case BYTE -> boxed ? "Byte" : "byte";
      case INT16 -> boxed ? "Short" : "short";
      case INT32 -> boxed ? "Integer" : "int";
      case INT64 -> boxed ? "Long" : "long";
      case FLOAT -> boxed ? "Float" : "float";
      case DOUBLE -> boxed ? "Double" : "double";
      case BOOLEAN -> boxed ? "Boolean" : "boolean";
      case DECIMAL -> "BigDecimal";
      case STRING -> "String";
      case DATETIME -> "Instant";
      case BYTES -> "byte[]";
      case ROW -> "org.apache.beam.sdk.values.Row";
      case ARRAY, ITERABLE -> "List<" + javaType(Types.itemOf(type).withNullable(true)) + ">";
      case MAP -> "Map<?, ?>";
      case LOGICAL_TYPE -> "Object";
    };
  }

  private static Mistake explain(Setting spec, Schema input, String complaint) {
    Matcher variable = UNKNOWN_VARIABLE.matcher(complaint);
    if (variable.find()) {
      return spec.unknown("column", variable.group(1), input.getFieldNames());
    }
    return spec.mistake("not a valid Java expression: " + complaint);
  }
}
