package dev.holdfast.domain.kind;

import dev.holdfast.domain.record.InvalidValueException;

/**
 * The steps that a site's expressions may still take for one unit of work. Each expression has a
 * limit of its own, but a unit can ask thousands of them.
 */
public final class Budget {
  /** At worst, about a second and a half. */
  private static final long STEPS_PER_UNIT = 5_000_000;

  private long spent;
  private long limit = STEPS_PER_UNIT;

  /** Throws {@link InvalidValueException} once the limit is passed. */
  public void spend(long steps) {
    spent += steps;
    if (spent > limit) {
      throw new InvalidValueException("the expressions of this request passed their joint limit");
    }
  }

  /** Gives the next unit a whole allowance. */
  public void renew() {
    limit = spent + STEPS_PER_UNIT;
  }

  /** By all units so far. */
  public long spent() {
    return spent;
  }
}
