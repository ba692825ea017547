package dev.tidemark.runner.state;

import dev.tidemark.runner.exchange.RowCodec;
import dev.tidemark.runner.flow.Envelope;
import dev.tidemark.runner.flow.Input;
import dev.tidemark.runner.flow.Keys;
import dev.tidemark.runner.flow.Metadata;
import dev.tidemark.runner.flow.Output;
import dev.tidemark.runner.flow.Records;
import dev.tidemark.runner.flow.Saved;
import dev.tidemark.runner.flow.Snapshot;
import dev.tidemark.runner.flow.Times;
import dev.tidemark.runner.plan.Edge;
import java.io.IOException;
import java.util.List;
import org.apache.beam.sdk.transforms.windowing.BoundedWindow;
import org.apache.beam.sdk.transforms.windowing.PaneInfo;

/** A stateful step's keys as checkpoint records. A later record for a key amends an earlier one. */
record KeyRecords(Edge input, Keys keys) {
  private static final int EMPTY = 0;
  private static final int AS_BEFORE = 1;
  private static final int FOLLOWS = 2;

  void save(StateGroup group, Snapshot snapshot) throws IOException {
    Records out = snapshot.records();
    List<KeyState> changed = group.changes.take();
    changed.forEach(key -> key.changed = false);
    Iterable<KeyState> toSave = snapshot.full() ? group.keys(1).toList() : changed;
    WindowState window = null;
    for (KeyState key : toSave) {
      boolean sameWindow = key.window == window && out.size() > 0;
      window = key.window;
      out.flag(sameWindow);
      if (!sameWindow) {
        input.windowCoder().encode(window.window.window(), out);
      }
      keys.coder().encode(key.key(), out);
      saveStates(group, key, out, snapshot.full());
      saveEvents(key, out);
      key.saved = true;
      out.endRecord();
    }
    out.finish();
  }

  private static void saveStates(StateGroup group, KeyState key, Output out, boolean whole)
      throws IOException {
    for (int slot = 0; slot < group.declared.stateIds.size(); slot++) {
      if (!(key.slots[slot] instanceof UserState state) || state.holdsNothing()) {
        out.write(EMPTY);
        // What is added later must not be taken for an addition to an earlier save.
        key.slots[slot] = null;
      } else if (whole || state.changed) {
        out.write(FOLLOWS);
        state.save(out, whole);
        state.changed = false;
      } else {
        out.write(AS_BEFORE);
      }
    }
  }

  private void saveEvents(KeyState key, Output out) throws IOException {
    out.number(key.timers);
    for (KeyTimer timer : key.pendingTimers()) {
      out.number(timer.kind.index());
      out.text(timer.tag);
      out.number(timer.time);
      out.time(timer.outputTime);
    }
    List<SortedRows.Waiting> rows = key.sorted == null ? List.of() : key.sorted.inOrder();
    out.number(rows.size());
    for (SortedRows.Waiting row : rows) {
      input.coder().encode(row.value(), out);
      out.number(row.timestamp());
      RowCodec.of(input).write(row.envelope(), out);
    }
  }

  void load(Saved saved, List<StateGroup> groups, long watermark) throws Exception {
    Envelope[] window = {Envelope.GLOBAL};
    saved.forEachRecord(
        in -> {
          if (!in.flag()) {
            BoundedWindow next = input.windowCoder().decode(in);
            window[0] = Envelope.of(next, PaneInfo.NO_FIRING, Metadata.NONE);
          }
          Object id = keys.id(keys.coder().decode(in));
          int hash = Keys.hash(id);
          StateGroup group = groups.get(Keys.group(hash, groups.size()));
          KeyState key = group.key(id, hash, window[0]);
          key.saved = true;
          loadStates(group, key, in);
          loadEvents(group, key, in);
          group.removeIfEmpty(key);
        });
    for (StateGroup group : groups) {
      List.copyOf(group.windows.values()).stream()
          .filter(state -> state.expiry <= watermark)
          .forEach(group::discard);
    }
  }

  private static void loadStates(StateGroup group, KeyState key, Input in) throws IOException {
    for (int slot = 0; slot < group.declared.stateIds.size(); slot++) {
      int form = in.read();
      if (form == EMPTY) {
        key.slots[slot] = null;
      } else if (form == FOLLOWS) {
        group.state(key, slot).load(in);
      }
    }
  }

  private void loadEvents(StateGroup group, KeyState key, Input in) throws IOException {
    key.pendingTimers().forEach(group::clear);
    for (int left = in.count(); left > 0; left--) {
      KeyTimer timer = key.timer(group.declared.timers.get(in.count()), in.text());
      group.set(timer, in.number(), in.time());
    }
    while (key.sorted != null && key.sorted.first() != Times.NEVER) {
      group.takeFirst(key.sorted);
    }
    for (int left = in.count(); left > 0; left--) {
      group.sort(key, input.coder().decode(in), in.number(), RowCodec.of(input).readEnvelope(in));
    }
  }
}
