package dev.tidemark.connectors.internal;

import dev.tidemark.connectors.ConnectorException;
import java.net.UnknownHostException;
import java.nio.file.NoSuchFileException;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Tells the user when a server is lost, once a minute while it is, and when it is back. */
public final class Outage {
  /** How long a sink holds up its job for a server before the job fails. */
  static final Duration PATIENCE = Duration.ofMinutes(5);

  private static final Logger LOG = LoggerFactory.getLogger(Outage.class);
  private static final Duration REMINDER = Duration.ofMinutes(1);
  private static final Duration RETRY = Duration.ofMillis(250);

  private final String server;
  private final InstantSource clock;
  private final Consumer<Duration> sleep;
  private final Consumer<String> warn;
  private @Nullable Instant warnedAt;

  public Outage(String server) {
    this(server, InstantSource.system(), Outage::sleep, LOG::warn);
  }

  Outage(String server, InstantSource clock, Consumer<Duration> sleep, Consumer<String> warn) {
    this.server = server;
    this.clock = clock;
    this.sleep = sleep;
    this.warn = warn;
  }

  /** Something to do on a server, which is safe to do again. */
  public interface Attempt {
    void run() throws Exception;
  }

  public void failed(Throwable cause) {
    Instant now = clock.instant();
    if (warnedAt == null || !now.isBefore(warnedAt.plus(REMINDER))) {
      warn.accept("lost %s, and will keep trying: %s".formatted(server, reason(cause)));
      warnedAt = now;
    }
  }

  public void over() {
    if (warnedAt != null) {
      warn.accept(server + " is back");
      warnedAt = null;
    }
  }

  /** Repeats the attempt for as long as it fails in a way that may pass, within a time limit. */
  public void retry(Attempt attempt, Predicate<Exception> mayPass) {
    Instant deadline = clock.instant().plus(PATIENCE);
    while (true) {
      try {
        attempt.run();
        over();
        return;
      } catch (Exception e) {
        if (!mayPass.test(e)) {
          throw new ConnectorException("cannot write to %s: %s".formatted(server, reason(e)), e);
        }
        if (clock.instant().isAfter(deadline)) {
          throw new ConnectorException(
              "gave up on %s after %d minutes: %s"
                  .formatted(server, PATIENCE.toMinutes(), reason(e)),
              e);
        }
        failed(e);
        sleep.accept(RETRY);
      }
    }
  }

  /** The words of the innermost cause, on one line. */
  public static String reason(Throwable failure) {
    Throwable root = failure;
    while (root.getCause() != null) {
      root = root.getCause();
    }
    String message = root.getMessage();
    if (message == null) {
      return root.getClass().getSimpleName();
    }
    // The messages of these are just the name that was not found.
    boolean bare = root instanceof UnknownHostException || root instanceof NoSuchFileException;
    return (bare ? "cannot find " : "")
        + String.join(" ", message.lines().map(String::strip).toList());
  }

  private static void sleep(Duration duration) {
    try {
      Thread.sleep(duration.toMillis());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new ConnectorException("interrupted while waiting for a server", e);
    }
  }
}
