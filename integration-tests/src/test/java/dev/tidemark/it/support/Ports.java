package dev.tidemark.it.support;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicInteger;

/** Ports on the loopback address. */
public final class Ports {
  public static final String HOST = "127.0.0.1";

  // Below the range of outgoing connections, which could take a port while its server restarts.
  private static final AtomicInteger NEXT =
      new AtomicInteger(ThreadLocalRandom.current().nextInt(20_000, 30_000));

  private Ports() {}

  /** A port that is free now, and that no other call returns. */
  public static int free() {
    try (Socket socket = refusing()) {
      return socket.getLocalPort();
    } catch (IOException e) {
      throw new AssertionError(e);
    }
  }

  /** A socket that holds a port without listening, so that every connection to it is refused. */
  public static Socket refusing() throws IOException {
    while (true) {
      Socket socket = new Socket();
      try {
        socket.bind(
            new InetSocketAddress(InetAddress.getLoopbackAddress(), NEXT.getAndIncrement()));
        return socket;
      } catch (IOException taken) {
        socket.close();
      }
    }
  }
}
