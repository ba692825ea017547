package dev.tidemark.dashboard;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tidemark.runner.console.Values;
import dev.tidemark.runner.inspect.ReportRequest;
import java.util.Locale;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;

/**
 * Hands a browser's search to the job's thread, which runs it between two batches. A search scans
 * all of a step's state, so the job then gets twenty times as long to itself.
 */
final class StateSearch {
  private static final int ROWS = 200;
  private static final int WORK_PER_SEARCH = 20;
  private static final long PATIENCE_SECONDS = 30;

  private record Question(ReportRequest request, CompletableFuture<JsonNode> answer) {}

  private final Queue<Question> questions = new ConcurrentLinkedQueue<>();
  private long next = System.nanoTime();

  /** Waits for the rows of {@code step} whose key holds {@code text}, in any letter case. */
  Optional<JsonNode> ask(String step, String text) throws InterruptedException {
    String wanted = text.toLowerCase(Locale.ROOT);
    ReportRequest request =
        new ReportRequest(
            0,
            0,
            ROWS,
            0,
            false,
            step::equals,
            key -> {
              String shown = Values.key(key);
              return shown != null && shown.toLowerCase(Locale.ROOT).contains(wanted);
            });
    Question question = new Question(request, new CompletableFuture<>());
    questions.add(question);
    try {
      return Optional.of(question.answer().get(PATIENCE_SECONDS, TimeUnit.SECONDS));
    } catch (ExecutionException | TimeoutException e) {
      questions.remove(question);
      return Optional.empty();
    }
  }

  /** Answers one waiting search, if the job has had its time. Only the job's thread calls this. */
  void serve(Function<ReportRequest, JsonNode> look) {
    Question question =
        questions.isEmpty() || System.nanoTime() - next < 0 ? null : questions.poll();
    if (question != null) {
      long cost = Pace.costOf(() -> question.answer().complete(look.apply(question.request())));
      next = System.nanoTime() + WORK_PER_SEARCH * cost;
    }
  }

  void close() {
    for (Question question = questions.poll(); question != null; question = questions.poll()) {
      question.answer().completeExceptionally(new IllegalStateException("The job has ended"));
    }
  }
}
