package dev.tidemark.cli.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tidemark.io.IoMetrics;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.Timer;
import java.util.TimerTask;
import java.util.function.LongSupplier;
import me.tongfei.progressbar.DelegatingProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;
import org.apache.beam.sdk.PipelineResult;
import org.jspecify.annotations.Nullable;

/**
 * The progress bar of a long file job, on a terminal. It gives way for good once results start to
 * appear on that terminal, and leaves no trace.
 */
final class Progress implements AutoCloseable {
  private static final int QUIET_MILLIS = 1000;
  private static final int REFRESH_MILLIS = 250;
  private static final int WIDTH = 78;
  private static final String CLEAR_LINE = "\r\u001b[K";

  private final PrintStream stdout = System.out;
  private @Nullable ProgressBar bar;
  private @Nullable Timer timer;
  private boolean shown;
  private boolean over;

  /** Starts to watch a job that reads so many bytes; with 0 there is nothing to show. */
  static Progress watch(PipelineResult job, long bytes) {
    Progress progress = new Progress();
    if (bytes > 0 && Terminal.isStderr()) {
      progress.start(bytes, () -> Counters.total(job, IoMetrics.BYTES_READ));
    }
    return progress;
  }

  @Override
  public void close() {
    hide();
    System.setOut(stdout);
    if (timer != null && bar != null) {
      timer.cancel();
      bar.close();
    }
  }

  void start(long total, LongSupplier done) {
    ProgressBar bytes =
        new ProgressBarBuilder()
            .setTaskName("Reading")
            .setInitialMax(total)
            .setUnit(" MB", 1_000_000)
            .showSpeed()
            .setStyle(ProgressBarStyle.ASCII)
            .setUpdateIntervalMillis(REFRESH_MILLIS)
            .setConsumer(new DelegatingProgressBarConsumer(this::show, WIDTH))
            .build();
    bar = bytes;
    timer = new Timer("progress", true);
    timer.schedule(
        new TimerTask() {
          @Override
          public void run() {
            bytes.stepTo(Math.min(total, done.getAsLong()));
          }
        },
        QUIET_MILLIS,
        REFRESH_MILLIS);
    if (Terminal.isStdout()) {
      System.setOut(new PrintStream(new HidingStream(), true, UTF_8));
    }
  }

  private synchronized void show(String line) {
    if (!over && bar != null && bar.getCurrent() > 0) {
      System.err.print(CLEAR_LINE + line + "\r");
      shown = true;
    }
  }

  private synchronized void hide() {
    if (shown && !over) {
      System.err.print(CLEAR_LINE);
    }
    over = true;
  }

  private final class HidingStream extends OutputStream {
    @Override
    public void write(int oneByte) {
      write(new byte[] {(byte) oneByte}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int from, int length) {
      hide();
      stdout.write(bytes, from, length);
    }
  }
}
