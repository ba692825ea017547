package dev.tidemark.bench.harness;

import java.io.Closeable;
import java.io.IOException;

/** What a run needs and is not timed for: an input file, or a server. Equal ones are shared. */
interface Fixture {
  /** Makes it ready, until what it returns is closed. */
  Closeable open() throws IOException;
}
