package dev.holdfast.domain.decision;

import java.util.ArrayList;
import java.util.List;

/** What became of a unit of work. A refusal is a result; exceptions are for bugs and outages. */
public sealed interface Outcome {

  /** All of it took effect. There is a result for each write, and none for relied-on reads. */
  record Accepted(List<Result> results) implements Outcome {
    public Result first() {
      return results.get(0);
    }
  }

  /** None of it took effect. There is a refusal for each write at fault, in their order. */
  record Refused(List<Refusal> refusals) implements Outcome {
    public Refusal first() {
      return refusals.get(0);
    }

    /** Callers see only the first refusal's record, so the others let go of theirs. */
    public Refused withFirst(Refusal first) {
      List<Refusal> all = new ArrayList<>(refusals);
      all.replaceAll(r -> new Refusal(r.index(), r.write(), r.evidence(), r.detail(), null));
      all.set(0, first);
      return new Refused(all);
    }
  }
}
