package dev.tidemark.runner.console;

import dev.tidemark.runner.inspect.BatchReport;
import dev.tidemark.runner.inspect.BatchReport.Written;
import dev.tidemark.runner.inspect.CheckpointReport;
import dev.tidemark.runner.inspect.OperatorReport;
import dev.tidemark.runner.inspect.Pane;
import dev.tidemark.runner.inspect.Sample;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** A batch as a box of writes, event time and state, with the reasons under it. */
final class TableFormat implements Format {
  private static final String NOTE =
      "Only WRITES TO SINK is output. EVENT TIME, STATE ROWS and the lines below are diagnostics.\n";

  private final StepNames names;
  private boolean first = true;

  TableFormat(StepNames names) {
    this.names = names;
  }

  @Override
  public String print(BatchReport report, List<CheckpointReport> checkpoints) {
    StringBuilder out = new StringBuilder(first ? NOTE : "");
    first = false;
    Box box = new Box();
    addWrites(box, report);
    for (OperatorReport operator : report.operators()) {
      String of = report.operators().size() > 1 ? " (" + names.label(operator.name()) + ")" : "";
      box.title("EVENT TIME" + of);
      box.lines(
          "watermark -> " + Times.text(operator.watermark()),
          "numDroppedRows -> " + operator.dropped().total());
      box.title("STATE ROWS" + of);
      addState(box, operator);
    }
    box.drawOn(out);
    for (OperatorReport operator : report.operators()) {
      out.append(new Explanation(operator, report, names).text());
    }
    return out.append('\n').toString();
  }

  private void addWrites(Box box, BatchReport report) {
    box.title("WRITES TO SINK (Batch = " + report.batch() + ")");
    List<Written> writes = report.written().stream().filter(w -> w.rows().total() > 0).toList();
    if (writes.isEmpty()) {
      box.lines("no rows");
    }
    for (Written written : writes) {
      if (report.written().size() > 1) {
        box.lines("from " + names.label(written.step()));
      }
      addPanes(box, RowOrder.panes(written.rows()));
      addTotal(box, written.rows());
    }
  }

  private static void addPanes(Box box, List<Pane> panes) {
    if (panes.isEmpty()) {
      return;
    }
    List<Columns> columns = panes.stream().map(Columns::of).toList();
    Set<String> header = new LinkedHashSet<>(List.of("window"));
    columns.forEach(row -> row.cells().keySet().stream().limit(row.keys()).forEach(header::add));
    columns.forEach(row -> header.addAll(row.cells().keySet()));
    List<List<String>> rows = new ArrayList<>();
    for (int i = 0; i < panes.size(); i++) {
      Columns row = columns.get(i);
      List<String> cells = new ArrayList<>(List.of(Times.text(panes.get(i).window())));
      header.stream().skip(1).forEach(name -> cells.add(Values.text(row.cells().get(name))));
      rows.add(cells);
    }
    box.table(List.copyOf(header), rows);
  }

  private static void addState(Box box, OperatorReport operator) {
    List<List<String>> rows =
        RowOrder.state(operator.state()).stream()
            .map(
                row -> List.of(Reasons.place(row.key(), row.window()), Values.content(row.value())))
            .toList();
    if (!rows.isEmpty()) {
      box.table(List.of("key", "value"), rows);
    } else if (operator.state().total() == 0) {
      box.lines("no rows");
    }
    addTotal(box, operator.state());
  }

  private static void addTotal(Box box, Sample<?> sample) {
    if (sample.total() > sample.rows().size()) {
      box.lines(
          "showing %s of %s rows"
              .formatted(Reasons.number(sample.rows().size()), Reasons.number(sample.total())));
    }
  }
}
