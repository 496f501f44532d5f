package dev.holdfast.domain.decision;

import dev.holdfast.domain.record.RecordName;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Decides a unit of edits: all of them take effect, or none. */
final class EditPolicy {
  private EditPolicy() {}

  static Ruling decide(Hearing hearing) {
    Map<RecordName, Draft> drafts = new LinkedHashMap<>();
    List<Refusal> refusals = new ArrayList<>();
    for (int index = 0; index < hearing.unit().writes().size(); index++) {
      drafts
          .computeIfAbsent(hearing.write(index).name(), name -> new Draft(hearing, name))
          .add(index)
          .ifPresent(refusals::add);
    }
    // Rules judge what the unit makes of each record, for that is the one revision it leaves.
    for (Draft draft : drafts.values()) {
      draft.checkRules(drafts).ifPresent(refusals::add);
    }
    if (!refusals.isEmpty()) {
      refusals.sort(Comparator.comparingInt(Refusal::index));
      return hearing.refuse(refusals);
    }
    List<Effect> effects = new ArrayList<>();
    drafts.values().forEach(draft -> effects.add(draft.effect()));
    return hearing.accept(effects);
  }
}
