package dev.holdfast.domain.kind;

import dev.holdfast.domain.record.Actor;
import dev.holdfast.domain.record.Fields;
import java.math.BigDecimal;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A record as a save would leave it.
 *
 * @param before null for a new record
 * @param totals by name: each total's amount in each currency, or under "" its number
 */
public record Proposal(
    @Nullable Fields before,
    Fields after,
    Actor actor,
    Map<String, Map<String, BigDecimal>> totals,
    Budget budget) {
  public Proposal(@Nullable Fields before, Fields after, Actor actor, Budget budget) {
    this(before, after, actor, Map.of(), budget);
  }
}
