package dev.holdfast.domain.decision;

import static java.util.Objects.requireNonNull;

import dev.holdfast.domain.record.RecordName;
import dev.holdfast.domain.state.StoredRecord;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Decides a unit of edits: all of them take effect, or none. */
final class EditPolicy {
  private EditPolicy() {}

  static CommitPlan decide(DecisionContext context) {
    Map<RecordName, RecordChange> changes = new LinkedHashMap<>();
    List<Refusal> refusals = new ArrayList<>();
    for (int index = 0; index < context.unit().writes().size(); index++) {
      changes
          .computeIfAbsent(context.write(index).name(), name -> new RecordChange(context, name))
          .add(index)
          .ifPresent(refusals::add);
    }
    // Rules judge what the unit makes of each record, for that is the one revision it leaves.
    for (RecordChange change : changes.values()) {
      change.checkRules(changes).ifPresent(refusals::add);
    }
    if (refusals.isEmpty()) {
      List<Effect> effects = changes.values().stream().map(RecordChange::effect).toList();
      LinkPolicy links =
          new LinkPolicy(
              context,
              (name, detail) -> refusals.add(requireNonNull(changes.get(name)).refusal(detail)));
      Collection<StoredRecord> linked =
          links.decide(
              effects.stream()
                  .filter(Effect::saves)
                  .map(effect -> requireNonNull(effect.after()))
                  .toList());
      if (refusals.isEmpty()) {
        return context.accept(effects).with(linked);
      }
    }
    refusals.sort(Comparator.comparingInt(Refusal::index));
    return context.refuse(refusals);
  }
}
