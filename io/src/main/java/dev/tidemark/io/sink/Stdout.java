package dev.tidemark.io.sink;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.Locale;

/** Standard output, with the failures that {@link System#out} keeps to itself. */
final class Stdout extends OutputStream {
  @Override
  public void write(int b) throws IOException {
    write(new byte[] {(byte) b}, 0, 1);
  }

  @Override
  public void write(byte[] bytes, int from, int length) throws IOException {
    if (length == 0) {
      return;
    }
    PrintStream out = System.out;
    out.write(bytes, from, length);
    if (out.checkError()) {
      // A closed pipe is no fault and a full disk is, and only writing again tells which it was.
      try {
        new FileOutputStream(FileDescriptor.out).write('\n');
      } catch (IOException e) {
        if (String.valueOf(e.getMessage()).toLowerCase(Locale.ROOT).contains("pipe")) {
          throw new OutputClosedException(e);
        }
        throw e;
      }
      throw new IOException("some of the output was refused");
    }
  }
}
