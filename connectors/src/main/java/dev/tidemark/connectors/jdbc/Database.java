package dev.tidemark.connectors.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tidemark.connectors.ConnectorException;
import dev.tidemark.connectors.internal.Outage;
import java.io.Serializable;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.ServiceLoader;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A PostgreSQL or SQLite database. Passwords are taken out of the URL at once, so that neither our
 * messages nor the driver's can show them.
 */
public final class Database implements Serializable {
  private static final long serialVersionUID = 1L;
  private static final String SQLITE_OPEN_READWRITE = "2";
  private static final Pattern NO_USER_INFO =
      Pattern.compile("jdbc:\\w+://([^:/?@]*|\\[[^]]*])(:\\d+)?[,/][^?@]*(\\?.*)?");
  private static final Pattern USER_INFO =
      Pattern.compile("(jdbc:(?!sqlite)\\w+://)([^:@]*)(?::(.*))?@(.*)");

  private static final Pattern STRAY_PASSWORD = Pattern.compile("(?i)(password|pwd)=");

  final Dialect dialect;
  private final String url;
  private final Map<String, String> properties;

  private Database(Dialect dialect, String url, Map<String, String> properties) {
    this.dialect = dialect;
    this.url = url;
    this.properties = Map.copyOf(properties);
  }

  /**
   * Takes {@code jdbc:postgresql://host:port/name?user=U&password=P} or {@code jdbc:sqlite:FILE}.
   */
  public static Database of(String url) {
    Dialect dialect = Dialect.of(url);
    Map<String, String> properties = new HashMap<>(dialect.defaults);
    return new Database(dialect, liftSecrets(url, properties), properties);
  }

  /** A URL for the same database, with {@code standIn} in the place of each password. */
  public static String masked(String url, String standIn) {
    Map<String, String> lifted = new LinkedHashMap<>();
    StringBuilder masked = new StringBuilder(liftSecrets(url, lifted));
    lifted.forEach(
        (name, value) ->
            masked
                .append(masked.indexOf("?") < 0 ? '?' : '&')
                .append(name)
                .append('=')
                .append(name.equals("user") ? URLEncoder.encode(value, UTF_8) : standIn));
    return masked.toString();
  }

  public Database withUser(String user) {
    return with("user", user);
  }

  public Database withPassword(String password) {
    return with("password", password);
  }

  /** This database for reading, which must not create it. SQLite would, by default. */
  Database existing() {
    return dialect == Dialect.SQLITE ? with("open_mode", SQLITE_OPEN_READWRITE) : this;
  }

  private Database with(String property, String value) {
    Map<String, String> all = new HashMap<>(properties);
    all.put(property, value);
    return new Database(dialect, url, all);
  }

  /** Opens a connection that does not commit by itself. */
  Connection connect() throws SQLException {
    Properties all = new Properties();
    all.putAll(properties);
    // Not DriverManager, which misses drivers that joined the class path after its first use.
    for (Driver driver : ServiceLoader.load(Driver.class, Database.class.getClassLoader())) {
      Connection connection = driver.acceptsURL(url) ? driver.connect(url, all) : null;
      if (connection != null) {
        connection.setAutoCommit(false);
        return connection;
      }
    }
    throw new SQLException("no JDBC driver on the class path accepts this URL");
  }

  /** As {@link #connect}, for the start of a job, when a failure is final. */
  Connection connectOrFail() {
    try {
      return connect();
    } catch (SQLException e) {
      throw new ConnectorException("cannot connect to " + this + ": " + Outage.reason(e), e);
    }
  }

  @Override
  public String toString() {
    return url;
  }

  private static String liftSecrets(String url, Map<String, String> properties) {
    String[] parts = liftUserInfo(url, properties).split("\\?", 2);
    StringJoiner kept = new StringJoiner("&", "?", "").setEmptyValue("");
    for (String parameter : parts.length == 2 ? parts[1].split("&", -1) : new String[0]) {
      String[] pair = parameter.split("=", 2);
      String name = pair[0].toLowerCase(Locale.ROOT);
      if (pair.length == 2 && name.endsWith("password")) {
        properties.put(name, decode(pair[1]));
      } else {
        kept.add(parameter);
      }
    }
    if (STRAY_PASSWORD.matcher(parts[0] + kept).find()) {
      throw new IllegalArgumentException("in a JDBC URL, a password is written ?user=U&password=P");
    }
    return parts[0] + kept;
  }

  /** JDBC has no {@code user:password@host}, but other clients of PostgreSQL do. */
  private static String liftUserInfo(String url, Map<String, String> properties) {
    Matcher parts = USER_INFO.matcher(url);
    if (NO_USER_INFO.matcher(url).matches() || !parts.matches()) {
      return url;
    }
    properties.put("user", decode(parts.group(2)));
    if (parts.group(3) != null) {
      properties.put("password", decode(parts.group(3).replace("+", "%2B")));
    }
    return parts.group(1) + parts.group(4);
  }

  @SuppressWarnings("UnusedException") // The decoder's own message quotes the text.
  private static String decode(String text) {
    try {
      return URLDecoder.decode(text, UTF_8);
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException("in a JDBC URL, a password's % is written %25");
    }
  }
}
