package dev.tidemark.runner.flow;

import org.jspecify.annotations.Nullable;

/** Something kept for one key. It is its own entry in at most one {@link KeyTable}. */
public class Keyed {
  public final Object id;
  public final int hash;
  @Nullable Keyed next;

  /** See {@link Keys#family}. */
  final byte family;

  protected Keyed(Object id, int hash) {
    this.id = id;
    this.hash = hash;
    this.family = Keys.family(id);
  }

  /** Loads what a look-up needs that gets here. See {@link Preload}. */
  public long preload() {
    return (long) Preload.of(next) + (family == Keys.NO_FAMILY ? Keys.preload(id) : 0);
  }

  public final @Nullable Object key() {
    return Keys.key(id);
  }
}
