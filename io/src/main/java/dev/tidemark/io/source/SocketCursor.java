package dev.tidemark.io.source;

import static java.util.Objects.requireNonNull;

import dev.tidemark.io.parse.Decoder;
import dev.tidemark.io.parse.Feed;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;
import java.nio.channels.UnresolvedAddressException;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Reads from a TCP server, and connects again whenever it cannot be reached or hangs up. */
final class SocketCursor implements Cursor {
  private static final long RETRY_NANOS = TimeUnit.MILLISECONDS.toNanos(200);
  private static final long CONNECT_NANOS = TimeUnit.SECONDS.toNanos(5);
  private static final long REMINDER_NANOS = TimeUnit.SECONDS.toNanos(30);

  record Server(String host, int port) implements Opener {
    Server {
      if (port < 1 || port > 65_535) {
        throw new IllegalArgumentException("a port is a number from 1 to 65535, not " + port);
      }
    }

    @Override
    public Cursor open(Decoders decoders, @Nullable List<Place> places) {
      return new SocketCursor(this, decoders, places);
    }

    @Override
    public String toString() {
      return "tcp://" + host + ":" + port;
    }
  }

  private final Server server;
  private final Decoders decoders;
  private final Warnings hangUps = new Warnings();
  private String header = "";
  private @Nullable SocketChannel channel;
  private @Nullable Decoder decoder;
  private long earlierBytes;
  private long lastAttempt = System.nanoTime() - RETRY_NANOS;
  private long lastComplaint = System.nanoTime() - REMINDER_NANOS;

  private SocketCursor(Server server, Decoders decoders, @Nullable List<Place> places) {
    this.server = server;
    this.decoders = decoders;
    if (places != null) {
      Warnings.log(
          server
              + " is a socket, which cannot replay: rows sent between the last checkpoint and now are lost");
      header = places.get(0).identity();
    }
  }

  @Override
  public @Nullable Object next(boolean midBatch) throws IOException {
    if (decoder == null && !connect()) {
      return null;
    }
    Decoder connection = requireNonNull(decoder);
    Object record = connection.next(Long.MAX_VALUE);
    if (record == null && connection.isExhausted()) {
      header = currentHeader();
      earlierBytes += connection.offset();
      hangUps.warn(() -> server + " closed the connection; connecting again");
      close();
    }
    return record;
  }

  /** Takes one step towards a connection, without waiting. */
  private boolean connect() throws IOException {
    long now = System.nanoTime();
    try {
      if (channel == null) {
        if (now - lastAttempt < RETRY_NANOS) {
          return false;
        }
        lastAttempt = now;
        channel = SocketChannel.open();
        channel.configureBlocking(false);
        channel.socket().setKeepAlive(true);
        channel.connect(new InetSocketAddress(server.host, server.port));
      }
      if (channel.finishConnect()) {
        decoder = decoders.open(server.toString(), new Connection(channel));
        decoder.assumeHeader(header);
        lastComplaint = now - REMINDER_NANOS;
        return true;
      }
      if (now - lastAttempt > CONNECT_NANOS) {
        failed("no answer", now);
      }
    } catch (IOException e) {
      failed(String.valueOf(e.getMessage()), now);
    } catch (UnresolvedAddressException e) {
      failed("unknown host", now);
    }
    return false;
  }

  private void failed(String reason, long now) throws IOException {
    if (now - lastComplaint >= REMINDER_NANOS) {
      lastComplaint = now;
      Warnings.log("cannot connect to " + server + " (" + reason + "); still trying");
    }
    close();
  }

  private String currentHeader() {
    return decoder == null ? header : Objects.requireNonNullElse(decoder.header(), header);
  }

  @Override
  public boolean isFinished() {
    return false;
  }

  @Override
  public List<Place> places() {
    return List.of(
        Place.of(
            server.toString(), bytesRead(), decoder == null ? 1 : decoder.line(), currentHeader()));
  }

  @Override
  public long bytesRead() {
    return earlierBytes + (decoder == null ? 0 : decoder.offset());
  }

  @Override
  public void close() throws IOException {
    decoder = null;
    if (channel != null) {
      channel.close();
      channel = null;
    }
  }

  @Override
  public String toString() {
    return server.toString();
  }

  /** A connection that breaks has ended, like one that is closed. */
  private record Connection(SocketChannel channel) implements Feed {
    @Override
    public int read(byte[] into, int from, int length) {
      try {
        return channel.read(ByteBuffer.wrap(into, from, length));
      } catch (IOException broken) {
        return -1;
      }
    }

    @Override
    public void close() throws IOException {
      channel.close();
    }
  }
}
