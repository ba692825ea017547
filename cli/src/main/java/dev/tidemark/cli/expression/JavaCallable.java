package dev.tidemark.cli.expression;

import dev.tidemark.cli.job.Setting;
import java.net.MalformedURLException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import org.apache.beam.sdk.schemas.Schema;
import org.apache.beam.sdk.schemas.transforms.providers.JavaRowUdf;
import org.apache.beam.sdk.schemas.transforms.providers.StringCompiler;

/** A function given as a class's source or by its name in a jar, which Beam's own loader takes. */
final class JavaCallable {
  private JavaCallable() {}

  static Expression load(Setting spec, Schema input) {
    JavaRowUdf.Configuration.Builder config = JavaRowUdf.Configuration.builder();
    spec.find("callable").ifPresent(source -> config.setCallable(source.text()));
    spec.find("name").ifPresent(name -> config.setName(name.text()));
    spec.find("path").ifPresent(path -> config.setPath(jar(path)));
    try {
      JavaRowUdf udf = new JavaRowUdf(config.build(), input);
      return new Expression(
          spec.place(),
          udf.getOutputType().withNullable(true),
          row -> udf.getFunction().apply(row));
    } catch (StringCompiler.CompileException e) {
      var first = e.getDiagnostics().getDiagnostics().get(0);
      throw spec.mistake(
          "line " + first.getLineNumber() + " of the callable: " + first.getMessage(Locale.ROOT));
    } catch (ReflectiveOperationException | MalformedURLException | IllegalArgumentException e) {
      throw spec.mistake("cannot load the function: " + e);
    }
  }

  private static String jar(Setting path) {
    Path jar = path.parse(Path::of);
    if (!Files.isRegularFile(jar)) {
      throw path.mistake("no such file: " + jar);
    }
    return jar.toAbsolutePath().toString();
  }
}
