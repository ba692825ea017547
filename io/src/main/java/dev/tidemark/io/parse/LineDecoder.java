package dev.tidemark.io.parse;

/** Decodes plain lines of UTF-8, empty ones included. */
final class LineDecoder extends Decoder {
  private static final char REPLACEMENT = 0xFFFD;

  LineDecoder(String source, ByteWindow in) {
    super(source, in, Origin.LIVE);
  }

  @Override
  boolean begin() {
    return true;
  }

  @Override
  Frame frame() {
    return frameLine();
  }

  @Override
  Object convert() {
    String text = in.text(start, end);
    if (text.indexOf(REPLACEMENT) >= 0) {
      try {
        in.checkUtf8(start, end);
      } catch (BadValue e) {
        throw new BadValue("the bytes are not UTF-8 text");
      }
    }
    return text;
  }

  @Override
  boolean recoversAtNextLine() {
    return true;
  }
}
