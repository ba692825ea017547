package dev.tidemark.runner.testing;

import dev.tidemark.runner.inspect.BatchReport;
import dev.tidemark.runner.inspect.JobListener;
import dev.tidemark.runner.inspect.ReportRequest;
import java.time.Instant;
import java.time.InstantSource;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Processing time in a test's hands. The job sees a move only once its batch is over, or the steps
 * of that batch would disagree about the time.
 */
final class TestClock implements InstantSource, JobListener {
  private final AtomicLong wanted = new AtomicLong();
  private volatile Instant shown = Instant.EPOCH;

  void advance(long millis) {
    wanted.addAndGet(millis);
  }

  long wantedMillis() {
    return wanted.get();
  }

  @Override
  public Instant instant() {
    return shown;
  }

  @Override
  public ReportRequest request() {
    return ReportRequest.TOTALS;
  }

  @Override
  public void onBatch(BatchReport report) {
    shown = Instant.ofEpochMilli(wanted.get());
  }
}
