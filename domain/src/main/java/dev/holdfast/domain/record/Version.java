package dev.holdfast.domain.record;

/** A record's counter: 1 when it is created, and one more with each change. See {@link Floor}. */
public record Version(long number) {
  /** The version of a record that does not exist, and of a request that names none. */
  public static final Version NONE = new Version(0);

  public static final Version FIRST = new Version(1);

  public Version {
    if (number < 0) {
      throw new InvalidValueException("must not be negative");
    }
  }

  /** A version that a record can have. */
  public static Version of(long number) {
    if (number < 1) {
      throw new InvalidValueException("is required, and starts at 1");
    }
    return new Version(number);
  }

  /** A version that an author saw. There is no blind write. */
  public static Version seen(long number) {
    if (number == 0) {
      throw new InvalidValueException("is required: send the version that you read");
    }
    return new Version(number);
  }

  public boolean isNone() {
    return number == 0;
  }

  public Version next(Floor floor) {
    return new Version(floor.next(number));
  }

  @Override
  public String toString() {
    return Long.toString(number);
  }
}
