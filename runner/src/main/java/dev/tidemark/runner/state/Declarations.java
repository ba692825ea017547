package dev.tidemark.runner.state;

import static java.util.Objects.requireNonNull;

import dev.tidemark.runner.plan.Work;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.apache.beam.sdk.state.TimeDomain;
import org.apache.beam.sdk.state.TimerSpec;
import org.apache.beam.sdk.transforms.reflect.DoFnSignature;
import org.apache.beam.sdk.transforms.reflect.DoFnSignatures;

/** The states and timers that a DoFn declares, numbered in the order of their ids. */
final class Declarations {
  final List<String> stateIds;
  final List<TimerKind> timers = new ArrayList<>();
  final boolean sorted;
  final boolean onExpiry;
  private final Work.Apply work;
  private final Map<String, Integer> stateIndexes = new HashMap<>();
  private final Map<String, TimerKind> timerKinds = new HashMap<>();

  /** A declared timer, or a family of them. */
  record TimerKind(int index, String id, TimeDomain domain, boolean family) {
    boolean eventTime() {
      return domain == TimeDomain.EVENT_TIME;
    }

    /** The id as the user wrote it. */
    String name() {
      return id.substring(id.indexOf('-') + 1);
    }
  }

  Declarations(Work.Apply work) {
    this.work = work;
    DoFnSignature signature = work.signature();
    stateIds = signature.stateDeclarations().keySet().stream().sorted().toList();
    stateIds.forEach(id -> stateIndexes.put(id.intern(), stateIndexes.size()));
    new TreeMap<>(signature.timerDeclarations())
        .forEach(
            (id, timer) ->
                declare(id, DoFnSignatures.getTimerSpecOrThrow(timer, work.fn()), false));
    new TreeMap<>(signature.timerFamilyDeclarations())
        .forEach(
            (id, family) ->
                declare(id, DoFnSignatures.getTimerFamilySpecOrThrow(family, work.fn()), true));
    sorted = signature.processElement().requiresTimeSortedInput();
    onExpiry = signature.onWindowExpiration() != null;
  }

  private void declare(String id, TimerSpec spec, boolean family) {
    TimerKind kind = new TimerKind(timers.size(), id, spec.getTimeDomain(), family);
    timers.add(kind);
    // Beam's generated invokers pass constants, which interned keys match by identity.
    timerKinds.put(id.intern(), kind);
  }

  int stateIndex(String id) {
    return requireNonNull(stateIndexes.get(id));
  }

  TimerKind timer(String id) {
    return requireNonNull(timerKinds.get(id));
  }

  /** One maker for each state, for one key group's own use. */
  List<Supplier<UserState>> makers() {
    List<Supplier<UserState>> makers = new ArrayList<>();
    for (String id : stateIds) {
      DoFnSignature.StateDeclaration state = work.signature().stateDeclarations().get(id);
      makers.add(StateMaker.of(id, DoFnSignatures.getStateSpecOrThrow(state, work.fn())));
    }
    return makers;
  }
}
