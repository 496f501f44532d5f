package dev.holdfast.domain.commit;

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
  }
}
