package dev.holdfast.domain.record;

/**
 * Every new version and fence is above this number. It rises when the database may have gone back
 * to an earlier state, past all the numbers that the lost work can have used.
 */
public record Floor(long number) {
  public static final Floor NONE = new Floor(0);

  /** The number that follows the last one that a record is known to have had. */
  public long next(long last) {
    return Math.max(last, number) + 1;
  }
}
