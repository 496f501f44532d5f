package dev.holdfast.domain.reservation;

import dev.holdfast.domain.record.Floor;

/** A public number that grows with each grant on one record. */
public record Fence(long number) {
  public static final Fence NONE = new Fence(0);

  public Fence next(Floor floor) {
    return new Fence(floor.next(number));
  }
}
