package dev.tidemark.it.support;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.stream.Stream;

/** A real PostgreSQL server on loopback that asks for a password. */
public final class Postgres {
  public static final String USER = "tester";
  public static final String PASSWORD = "postgres-s3cret";

  private static final boolean ROOT = System.getProperty("user.name").equals("root");
  private static Postgres shared;

  // Not under target: PostgreSQL refuses to run as root, and another user may not reach that.
  private final Path directory = Files.createTempDirectory("tidemark-postgres");
  private final int port = Ports.free();
  private final Path programs;
  private Child process;

  private Postgres() throws IOException {
    Runtime.getRuntime().addShutdownHook(new Thread(this::remove));
    Files.setPosixFilePermissions(directory, PosixFilePermissions.fromString("rwxr-xr-x"));
    programs = installed().orElseGet(this::install);
    Path data = Files.createDirectory(directory.resolve("data"));
    if (ROOT) {
      var users = data.getFileSystem().getUserPrincipalLookupService();
      Files.setOwner(data, users.lookupPrincipalByName("nobody"));
    }
    Files.writeString(directory.resolve("password"), PASSWORD);
    String options = "-D data -A scram-sha-256 --pwfile=password -E UTF8 --locale=C -N -U " + USER;
    Child.run("initdb", directory, command("initdb", options));
  }

  /** The running server that all tests share. It ends with this JVM. */
  public static synchronized Postgres shared() {
    if (shared == null) {
      try {
        shared = new Postgres();
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    shared.start();
    return shared;
  }

  /** The URL without the user and the password. */
  public String address() {
    return "jdbc:postgresql://" + Ports.HOST + ":" + port + "/postgres";
  }

  public String url() {
    return address() + "?user=" + USER + "&password=" + PASSWORD;
  }

  /** Starts the server unless it is running. */
  public void start() {
    if (process == null || !process.isAlive()) {
      String options =
          "-D data -F -p %d -h %s -c unix_socket_directories=".formatted(port, Ports.HOST);
      process = Child.start("postgres", directory, command("postgres", options));
      process.await("the server started", () -> process.stderr().contains("ready to accept"));
    }
  }

  /** Stops at once, as a crash would, and cuts off the clients. */
  public void stop() {
    process.signal("QUIT");
    process.awaitExit();
  }

  public void restart() {
    stop();
    start();
  }

  /** Runs a statement, and returns each row of its result with "|" between the values. */
  public List<String> query(String sql) {
    List<String> rows = new ArrayList<>();
    try (Connection connection = DriverManager.getConnection(url());
        Statement statement = connection.createStatement()) {
      statement.execute("SET TIME ZONE 'UTC'");
      if (statement.execute(sql)) {
        ResultSet result = statement.getResultSet();
        while (result.next()) {
          StringJoiner row = new StringJoiner("|");
          for (int i = 1; i <= result.getMetaData().getColumnCount(); i++) {
            row.add(result.getString(i));
          }
          rows.add(row.toString());
        }
      }
    } catch (SQLException e) {
      throw new AssertionError(e);
    }
    return rows;
  }

  public boolean hasTable(String table) {
    return query("SELECT tablename FROM pg_tables").contains(table);
  }

  private static Optional<Path> installed() {
    return Project.onPath("initdb").map(Path::getParent).or(Postgres::debians);
  }

  private static Optional<Path> debians() {
    try (Stream<Path> versions = Files.list(Path.of("/usr/lib/postgresql"))) {
      return versions
          .map(version -> version.resolve("bin"))
          .filter(bin -> Files.exists(bin.resolve("initdb")))
          .findFirst();
    } catch (IOException none) {
      return Optional.empty();
    }
  }

  private Path install() {
    if (Project.onPath("micromamba").isPresent()) {
      Path prefix = directory.resolve("programs");
      Child.run(
          "postgres-install",
          directory,
          List.of(
              "micromamba",
              "create",
              "-y",
              "-p",
              prefix.toString(),
              "-c",
              "conda-forge",
              "postgresql"));
      return prefix.resolve("bin");
    }
    if (ROOT && Project.onPath("apt-get").isPresent()) {
      String script =
          "apt-get update && DEBIAN_FRONTEND=noninteractive apt-get install -y postgresql";
      Child.run("postgres-install", directory, List.of("sh", "-c", script));
      return debians().orElseThrow();
    }
    throw new AssertionError("These tests need PostgreSQL's initdb or micromamba on the PATH");
  }

  private List<String> command(String program, String options) {
    List<String> command = new ArrayList<>();
    if (ROOT) {
      command.addAll(List.of("setpriv", "--reuid=nobody", "--regid=65534", "--clear-groups"));
    }
    command.add(programs.resolve(program).toString());
    command.addAll(List.of(options.split(" ")));
    return command;
  }

  private void remove() {
    if (process != null) {
      process.kill();
    }
    try (Stream<Path> files = Files.walk(directory)) {
      files.sorted(Comparator.reverseOrder()).forEach(file -> file.toFile().delete());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
