package dev.tidemark.runner.sideinput;

import static java.util.Objects.requireNonNull;

import dev.tidemark.runner.exchange.GateOperator;
import dev.tidemark.runner.flow.Lane;
import dev.tidemark.runner.flow.Operator;
import dev.tidemark.runner.flow.Receiver;
import dev.tidemark.runner.flow.Records;
import dev.tidemark.runner.flow.Saved;
import dev.tidemark.runner.flow.Snapshot;
import dev.tidemark.runner.flow.Stage;
import dev.tidemark.runner.flow.Times;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.LongSupplier;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.coders.ListCoder;
import org.apache.beam.sdk.transforms.windowing.BoundedWindow;
import org.apache.beam.sdk.transforms.windowing.GlobalWindow;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollectionView;
import org.apache.beam.sdk.values.PCollectionViews;
import org.apache.beam.sdk.values.WindowingStrategy;
import org.jspecify.annotations.Nullable;

/**
 * The latest pane of each window of one side input. It changes only in its own stage, so the stages
 * that read it need no lock.
 */
public final class SideInput implements Operator {
  private final Stage stage;
  private final PCollectionView<?> view;
  private final WindowingStrategy<?, ?> windowing;
  private final Queue<Contents> arrived = new ConcurrentLinkedQueue<>();
  private final Map<BoundedWindow, Contents> panes = new HashMap<>();
  private final TreeMap<Long, List<BoundedWindow>> byEnd = new TreeMap<>();
  private final Set<BoundedWindow> changed = new LinkedHashSet<>();
  private final List<LongSupplier> readers = new ArrayList<>();
  private final Contents empty;
  private long watermark = Times.START;

  /** Windows that end at or before this time have been thrown away. */
  private long forgotten = Times.START;

  private long version;

  public SideInput(Stage stage, PCollectionView<?> view) {
    this.stage = stage;
    this.view = view;
    this.windowing = stage.step().input().windowing();
    this.empty = new Contents(view, GlobalWindow.INSTANCE, List.of());
  }

  /** Keeps each window for as long as a step with this output watermark may still read it. */
  public void addReader(LongSupplier watermark, WindowingStrategy<?, ?> main) {
    double reach =
        (double) main.getAllowedLateness().getMillis()
            + (double) view.getWindowMappingFn().maximumLookback().getMillis();
    readers.add(
        () -> {
          long now = watermark.getAsLong();
          return reach >= now - Times.START ? Times.START : now - (long) reach;
        });
  }

  @Override
  public Receiver inlet(Lane upstream) {
    boolean singleton = view.getViewFn() instanceof PCollectionViews.IsSingletonView;
    return (group, timestamp, envelope) -> {
      List<@Nullable Object> values = new ArrayList<>();
      ((Iterable<?>) ((KV<?, ?>) requireNonNull(group)).getValue()).forEach(values::add);
      if (singleton && values.size() > 1) {
        // A singleton comes from a Combine, so several values are its successive panes.
        values.subList(0, values.size() - 1).clear();
      }
      if (!singleton || !values.isEmpty()) {
        arrived.add(new Contents(view, envelope.window(), values));
      }
    };
  }

  @Override
  public boolean process(long watermark) {
    boolean worked = !arrived.isEmpty();
    for (Contents pane; (pane = arrived.poll()) != null; ) {
      put(pane);
      if (stage.job().settings().checkpoints()) {
        changed.add(pane.window);
      }
    }
    this.watermark = watermark;
    long needed = Times.END;
    for (LongSupplier reader : readers) {
      needed = Math.min(needed, reader.getAsLong());
    }
    forget(needed);
    return worked;
  }

  private void put(Contents pane) {
    if (panes.put(pane.window, pane) == null) {
      byEnd.computeIfAbsent(Times.endOf(pane.window), end -> new ArrayList<>()).add(pane.window);
    }
    version++;
  }

  private void forget(long before) {
    while (!byEnd.isEmpty() && byEnd.firstKey() <= before) {
      forgotten = Math.max(forgotten, byEnd.firstKey());
      byEnd.pollFirstEntry().getValue().forEach(panes::remove);
    }
  }

  /** Changes whenever any window's contents do. */
  public long version() {
    return version;
  }

  /** Whether a row in {@code mainWindow} can read the side input now, later or never. */
  GateOperator.Verdict judge(BoundedWindow mainWindow) {
    BoundedWindow window = view.getWindowMappingFn().getSideInputWindow(mainWindow);
    if (panes.containsKey(window)) {
      return GateOperator.Verdict.PASS;
    }
    long end = Times.endOf(window);
    if (end <= forgotten) {
      return GateOperator.Verdict.DROP;
    }
    long firing = windowing.getTrigger().getWatermarkThatGuaranteesFiring(window).getMillis() + 1;
    long expiry = Times.expiry(end, windowing.getAllowedLateness().getMillis());
    return Math.min(firing, expiry) <= watermark
        ? GateOperator.Verdict.PASS
        : GateOperator.Verdict.WAIT;
  }

  /** The value that a DoFn sees in {@code mainWindow}. */
  public @Nullable Object read(BoundedWindow mainWindow) {
    BoundedWindow window = view.getWindowMappingFn().getSideInputWindow(mainWindow);
    return panes.getOrDefault(window, empty).value();
  }

  @Override
  public long stateSize() {
    return panes.size();
  }

  @Override
  public void snapshot(Snapshot snapshot) throws IOException {
    snapshot.head().number(watermark);
    snapshot.head().number(forgotten);
    Records out = snapshot.records();
    for (BoundedWindow window : snapshot.full() ? panes.keySet() : changed) {
      Contents pane = panes.get(window);
      if (pane != null) {
        stage.step().input().windowCoder().encode(window, out);
        valuesCoder().encode(pane.values, out);
        out.endRecord();
      }
    }
    out.finish();
    changed.clear();
  }

  @Override
  public void restore(Saved saved) throws Exception {
    watermark = saved.head().number();
    forgotten = saved.head().number();
    Coder<BoundedWindow> windows = stage.step().input().windowCoder();
    saved.forEachRecord(
        in -> put(new Contents(view, windows.decode(in), valuesCoder().decode(in))));
    forget(forgotten);
  }

  @SuppressWarnings("unchecked")
  private Coder<List<@Nullable Object>> valuesCoder() {
    return ListCoder.of((Coder<@Nullable Object>) view.getCoderInternal());
  }
}
