package dev.holdfast.domain.reservation;

/** A public number that grows with each grant on one record. */
public record Fence(long number) {
  public static final Fence NONE = new Fence(0);

  Fence next() {
    return new Fence(number + 1);
  }
}
