package dev.tidemark.io.parse;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;

/** Turns a feed in another encoding into UTF-8, which is all that the decoders read. */
final class Transcoder implements Feed {
  private final Feed feed;
  private final CharsetDecoder decoder;
  private final ByteBuffer raw = ByteBuffer.allocate(1 << 16);
  private final CharBuffer text = CharBuffer.allocate(1 << 17);
  private ByteBuffer ready = ByteBuffer.allocate(0);

  Transcoder(Feed feed, Charset charset) {
    this.feed = feed;
    this.decoder = charset.newDecoder();
  }

  @Override
  public int read(byte[] into, int from, int length) throws IOException {
    while (!ready.hasRemaining()) {
      int read = feed.read(raw.array(), raw.position(), raw.remaining());
      if (read == 0 || (read < 0 && raw.position() == 0)) {
        return read;
      }
      raw.position(raw.position() + Math.max(read, 0)).flip();
      if (decoder.decode(raw, text.clear(), read < 0).isError()) {
        throw new IOException(
            "its bytes are not " + decoder.charset() + " text; name its encoding with --encoding");
      }
      raw.compact();
      ready = UTF_8.encode(text.flip());
    }
    int count = Math.min(length, ready.remaining());
    ready.get(into, from, count);
    return count;
  }

  @Override
  public void close() throws IOException {
    feed.close();
  }
}
