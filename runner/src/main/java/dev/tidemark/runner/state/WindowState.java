package dev.tidemark.runner.state;

import dev.tidemark.runner.flow.Envelope;
import dev.tidemark.runner.flow.KeyTable;
import dev.tidemark.runner.flow.Metadata;
import dev.tidemark.runner.flow.Times;
import dev.tidemark.runner.flow.WindowMap;
import org.apache.beam.sdk.transforms.windowing.PaneInfo;

/** The keys that have state in one window. */
final class WindowState extends WindowMap.Entry {
  final KeyTable<KeyState> keys = new KeyTable<>();
  final long expiry;

  /** Whether the window has begun to expire, and whether it has. */
  boolean expiring;

  boolean gone;

  final Event expire =
      new Event() {
        @Override
        public long due() {
          return gone ? Times.NEVER : order(expiry, EXPIRY);
        }

        @Override
        void happen(StateGroup group) {
          group.expire(WindowState.this);
        }
      };

  WindowState(Envelope window, long expiry) {
    super(window.with(PaneInfo.NO_FIRING, Metadata.NONE));
    this.expiry = expiry;
  }
}
