package dev.tidemark.dashboard;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The page's files, from the class path. */
final class Assets {
  private static final String UPLOT = "/META-INF/resources/webjars/uplot/1.6.30/dist/";
  private static final Pattern FILE = Pattern.compile("/([A-Za-z.]{1,40}\\.(html|css|js|svg))");
  private static final Map<String, String> TYPES =
      Map.of(
          "html", "text/html", "css", "text/css", "js", "text/javascript", "svg", "image/svg+xml");
  private static final Response NOT_FOUND = Response.text(404, "There is no such page.");

  private Assets() {}

  static Response load(String path) throws IOException {
    Matcher file = FILE.matcher(path.equals("/") ? "/index.html" : path);
    if (!file.matches()) {
      return NOT_FOUND;
    }
    String folder = file.group(1).startsWith("uPlot.") ? UPLOT : "page/";
    try (InputStream in = Assets.class.getResourceAsStream(folder + file.group(1))) {
      return in == null
          ? NOT_FOUND
          : new Response(
              200,
              TYPES.getOrDefault(file.group(2), "text/plain"),
              new String(in.readAllBytes(), UTF_8));
    }
  }
}
