package dev.tidemark.cli.expression;

import com.sun.source.tree.BinaryTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.TaskEvent;
import com.sun.source.util.TaskListener;
import com.sun.source.util.TreePath;
import com.sun.source.util.TreePathScanner;
import com.sun.source.util.Trees;
import java.util.List;
import javax.lang.model.element.ElementKind;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeMirror;
import org.apache.beam.sdk.schemas.Schema.FieldType;
import org.jspecify.annotations.Nullable;

/**
 * Asks the compiler for the type of an expression. It also refuses {@code ==} between objects,
 * which would compare their addresses and silently give wrong rows.
 */
final class ResultType {
  /** The variable that the expression is assigned to. */
  static final String VARIABLE = "$result";

  private @Nullable FieldType type;
  private @Nullable String refusal;

  void listenTo(JavacTask compiler) {
    compiler.addTaskListener(
        new TaskListener() {
          @Override
          public void finished(TaskEvent event) {
            if (event.getKind() == TaskEvent.Kind.ANALYZE) {
              new Scanner().scan(event.getCompilationUnit(), Trees.instance(compiler));
            }
          }
        });
  }

  /** The column type of the expression that was compiled. */
  FieldType get() {
    if (refusal != null || type == null) {
      throw new IllegalArgumentException(refusal);
    }
    return type;
  }

  private final class Scanner extends TreePathScanner<Void, Trees> {
    @Override
    public Void visitVariable(VariableTree variable, Trees trees) {
      if (variable.getName().contentEquals(VARIABLE)) {
        TypeMirror result = trees.getTypeMirror(getCurrentPath());
        type = fieldType(result);
        if (type == null) {
          refusal = "a column cannot hold a " + result;
        }
      }
      return super.visitVariable(variable, trees);
    }

    @Override
    public Void visitBinary(BinaryTree binary, Trees trees) {
      if ((binary.getKind() == Tree.Kind.EQUAL_TO || binary.getKind() == Tree.Kind.NOT_EQUAL_TO)
          && isObject(binary.getLeftOperand(), trees)
          && isObject(binary.getRightOperand(), trees)) {
        refusal =
            "in Java, %s compares addresses, not values; write %s"
                .formatted(binary, byValue(binary, trees));
      }
      return super.visitBinary(binary, trees);
    }

    /** To {@code equals}, 1.5 differs from 1.50, and a Long from any Integer. */
    private String byValue(BinaryTree binary, Trees trees) {
      Tree left = binary.getLeftOperand();
      Tree right = binary.getRightOperand();
      boolean equal = binary.getKind() == Tree.Kind.EQUAL_TO;
      FieldType a = fieldType(typeOf(left, trees));
      FieldType b = fieldType(typeOf(right, trees));
      if (a == null || b == null || !Types.isNumber(a) || !Types.isNumber(b)) {
        return "%sObjects.equals(%s, %s)".formatted(equal ? "" : "!", left, right);
      }
      return a.equals(b)
          ? "%s.compareTo(%s) %s 0".formatted(left, right, equal ? "==" : "!=")
          : "%s.doubleValue() %s %s.doubleValue()".formatted(left, equal ? "==" : "!=", right);
    }

    private TypeMirror typeOf(Tree operand, Trees trees) {
      return trees.getTypeMirror(new TreePath(getCurrentPath(), operand));
    }

    private boolean isObject(Tree operand, Trees trees) {
      return typeOf(operand, trees) instanceof DeclaredType of
          && of.asElement().getKind() != ElementKind.ENUM;
    }
  }

  private static @Nullable FieldType fieldType(TypeMirror java) {
    if (java instanceof ArrayType array && !array.toString().equals("byte[]")) {
      return listOf(array.getComponentType());
    }
    if (java instanceof DeclaredType declared && !declared.getTypeArguments().isEmpty()) {
      List<String> lists = List.of("List", "ArrayList", "Set", "Collection");
      return lists.contains(declared.asElement().getSimpleName().toString())
          ? listOf(declared.getTypeArguments().get(0))
          : null;
    }
    FieldType plain =
        switch (java.toString().replace("java.lang.", "")) {
          case "byte", "Byte" -> FieldType.BYTE;
          case "short", "Short" -> FieldType.INT16;
          case "int", "Integer" -> FieldType.INT32;
          case "long", "Long" -> FieldType.INT64;
          case "float", "Float" -> FieldType.FLOAT;
          case "double", "Double" -> FieldType.DOUBLE;
          case "boolean", "Boolean" -> FieldType.BOOLEAN;
          case "char", "Character", "String" -> FieldType.STRING;
          case "byte[]" -> FieldType.BYTES;
          case "java.math.BigDecimal" -> FieldType.DECIMAL;
          case "java.time.Instant", "org.joda.time.Instant" -> FieldType.DATETIME;
          default -> null;
        };
    return plain == null ? null : plain.withNullable(!java.getKind().isPrimitive());
  }

  private static @Nullable FieldType listOf(TypeMirror item) {
    FieldType itemType = fieldType(item);
    return itemType == null ? null : FieldType.array(itemType).withNullable(true);
  }
}
