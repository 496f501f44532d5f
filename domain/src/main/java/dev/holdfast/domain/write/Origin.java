package dev.holdfast.domain.write;

import dev.holdfast.domain.record.Actor;
import dev.holdfast.domain.record.Operator;
import org.jspecify.annotations.Nullable;

/**
 * Where a unit of work comes from.
 *
 * @param entry the method or job
 */
public record Origin(Actor actor, String entry, @Nullable RequestId requestId) {
  /** For what Holdfast does unasked. */
  public static Origin job(String name) {
    return new Origin(Actor.self(new Operator("holdfast")), name, null);
  }

  public Operator operator() {
    return actor.operator();
  }

  public Origin withRequestId(String id) {
    return new Origin(actor, entry, id.isEmpty() ? null : new RequestId(operator(), id));
  }
}
