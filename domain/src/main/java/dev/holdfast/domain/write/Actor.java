package dev.holdfast.domain.write;

import dev.holdfast.domain.record.Operator;

/** Who asks: the caller that proved its identity, and the operator that it acts for. */
public record Actor(Operator caller, Operator operator) {
  public static Actor self(Operator operator) {
    return new Actor(operator, operator);
  }
}
