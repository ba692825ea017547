package dev.tidemark.it.support;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;

/** Serves text on loopback to one client at a time, as {@code nc -lk} does. */
public final class LineServer implements AutoCloseable {
  private final ServerSocket server;
  private Socket client;

  public LineServer() throws IOException {
    this(Ports.free());
  }

  public LineServer(int port) throws IOException {
    server = new ServerSocket(port, 1, InetAddress.getLoopbackAddress());
    server.setSoTimeout((int) Wait.DEADLINE.toMillis());
  }

  public String url() {
    return "tcp://" + Ports.HOST + ":" + server.getLocalPort();
  }

  /** Sends each as a line, after waiting for a client if there is none. */
  public void send(String... lines) throws IOException {
    sendText(String.join("\n", lines) + "\n");
  }

  public void sendText(String text) throws IOException {
    if (client == null) {
      client = server.accept();
    }
    client.getOutputStream().write(text.getBytes(UTF_8));
  }

  public void hangUp() throws IOException {
    if (client != null) {
      client.close();
      client = null;
    }
  }

  @Override
  public void close() throws IOException {
    try (server) {
      hangUp();
    }
  }
}
