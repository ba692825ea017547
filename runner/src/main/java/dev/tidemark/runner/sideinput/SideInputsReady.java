package dev.tidemark.runner.sideinput;

import dev.tidemark.runner.exchange.GateOperator;
import dev.tidemark.runner.flow.Envelope;
import java.util.List;
import org.apache.beam.sdk.transforms.windowing.BoundedWindow;

/** A row waits until each of a step's side inputs has a pane for its window, or never will. */
public record SideInputsReady(List<SideInput> sideInputs) implements GateOperator.Rule {
  @Override
  public boolean byWindow() {
    return true;
  }

  @Override
  public Object ticket(Envelope envelope) {
    return envelope.window();
  }

  @Override
  public GateOperator.Verdict judge(Object window) {
    for (SideInput sideInput : sideInputs) {
      GateOperator.Verdict verdict = sideInput.judge((BoundedWindow) window);
      if (verdict != GateOperator.Verdict.PASS) {
        return verdict;
      }
    }
    return GateOperator.Verdict.PASS;
  }

  @Override
  public String describe() {
    return "a side input";
  }
}
