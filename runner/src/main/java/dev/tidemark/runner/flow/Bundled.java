package dev.tidemark.runner.flow;

/** A step's copy of a DoFn. It sets itself up and starts a bundle when the first row comes. */
public interface Bundled {
  boolean bundleOpen();

  /** Whether rows may still come out of the open bundle, so that it holds the watermark. */
  boolean holdsRows();

  /** Whether the DoFn waits to hear that the open bundle is committed. */
  boolean awaitsCommit();

  void finishBundle();

  void teardown();
}
