package dev.tidemark.dashboard;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.Headers;
import java.net.InetAddress;
import java.net.URLEncoder;
import java.net.UnknownHostException;
import java.security.MessageDigest;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Who may look. On loopback the Host header must name loopback, which keeps out a web page that has
 * pointed a name of its own at this machine. Anywhere else the token does that job.
 */
final class Access {
  static final String TOKEN_VARIABLE = "TIDEMARK_DASHBOARD_TOKEN";
  private static final List<String> LOOPBACK_NAMES = List.of("localhost", "127.0.0.1", "[::1]");

  private final String host;
  private final InetAddress address;
  private final String token;

  Access(String host, @Nullable String token) {
    this.host = host.contains(":") && !host.startsWith("[") ? "[" + host + "]" : host;
    this.token = Objects.requireNonNullElse(token, "");
    try {
      address = InetAddress.getByName(host);
    } catch (UnknownHostException e) {
      throw new IllegalArgumentException("The dashboard's host '" + host + "' is not known", e);
    }
    if (!address.isLoopbackAddress() && !needsToken()) {
      throw new IllegalArgumentException(
          "A dashboard on %s would show the job's data to other machines, so it needs a token: set %s"
              .formatted(host, TOKEN_VARIABLE));
    }
  }

  InetAddress address() {
    return address;
  }

  /** The host as a browser on this machine would name it. */
  String host() {
    return address.isAnyLocalAddress() || host.isEmpty() ? "localhost" : host;
  }

  boolean needsToken() {
    return !token.isEmpty();
  }

  /** Any port will do, since a tunnel changes it. */
  boolean acceptsHost(@Nullable String header) {
    if (header == null) {
      return false;
    }
    String name = header.replaceFirst(":\\d+$", "").toLowerCase(Locale.ROOT);
    return !address.isLoopbackAddress()
        || LOOPBACK_NAMES.contains(name)
        || name.equalsIgnoreCase(host);
  }

  boolean acceptsToken(Headers headers, @Nullable String fromQuery, int port) {
    return !needsToken()
        || same(token, fromQuery)
        || same("Bearer " + token, headers.getFirst("Authorization"))
        || headers.getOrDefault("Cookie", List.of()).stream()
            .flatMap(cookies -> Arrays.stream(cookies.split(";")))
            .anyMatch(cookie -> same(cookie(port), cookie.strip()));
  }

  /** Carries the token once it has been given in the page's address. Cookies ignore ports. */
  String cookie(int port) {
    return "tidemark-" + port + "=" + URLEncoder.encode(token, UTF_8);
  }

  private static boolean same(String secret, @Nullable String given) {
    return given != null && MessageDigest.isEqual(given.getBytes(UTF_8), secret.getBytes(UTF_8));
  }
}
