package dev.tidemark.cli.expression;

import dev.tidemark.cli.expression.Expression.Language;
import dev.tidemark.cli.job.Mistake;
import dev.tidemark.cli.job.Setting;

/** Advice for an expression in a language that cannot run here: the likely Java for it. */
final class JavaForm {
  /** Pairs of a Python idiom and its Java. The result is only ever shown, never run. */
  private static final String[][] IDIOMS = {
    {"^lambda (\\w+): *", ""},
    {"\\b(?:row|x|r)\\.(\\w++)(?!\\()", "$1"},
    {"'([^'\"]*)'", "\"$1\""},
    {"^(.+) if (.+) else (.+)$", "$2 ? $1 : $3"},
    {" is not None\\b", " != null"},
    {" is None\\b", " == null"},
    {"\\bNone\\b", "null"},
    {"\\bTrue\\b", "true"},
    {"\\bFalse\\b", "false"},
    {" and ", " && "},
    {" or ", " || "},
    {"\\bnot ", "!"},
    {"\\.upper\\(\\)", ".toUpperCase()"},
    {"\\.lower\\(\\)", ".toLowerCase()"},
    {"\\.(starts|ends)with\\(", ".$1With("},
    {"\\blen\\((\\w+)\\)", "$1.length()"},
    {"\\bstr\\(", "String.valueOf("},
    {"(?<!\\.)\\b(abs|min|max|round)\\(", "Math.$1("},
    {"(\\w+) ?\\*\\* ?([\\w.]+)", "Math.pow($1, $2)"},
    {"(\\w+) ?// ?(\\w+)", "Math.floorDiv($1, $2)"},
    {"(\"[^\"]*\") in (\\w+)", "$2.contains($1)"},
    {"(\\w+) ?===? ?(\"[^\"]*\")", "$2.equals($1)"},
    {"(\\w+) ?!==? ?(\"[^\"]*\")", "!$2.equals($1)"},
  };

  private JavaForm() {}

  static Mistake instead(Setting code, Language language) {
    String reason =
        switch (language) {
          case PYTHON -> "Python does not run here";
          case JAVASCRIPT -> "JavaScript does not run here";
          default -> "without a language, an expression is a column, a literal or a comparison";
        };
    if (code.isMapping() || code.text().strip().contains("\n")) {
      return code.mistake(
          reason
              + "; set 'language: java' and give an expression such as name.toUpperCase(), or a"
              + " callable: a public class that implements Function<Row, T>");
    }
    String java = code.text().strip();
    for (String[] idiom : IDIOMS) {
      java = java.replaceAll(idiom[0], idiom[1]);
    }
    return code.mistake(reason + "; set 'language: java' and write an expression like: " + java);
  }
}
