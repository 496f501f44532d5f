package dev.holdfast.application.port;

/** What is stored of a record cannot be read, as after a change made by hand. */
public final class DamagedRecordException extends RuntimeException {
  private final String name;

  /** Takes the name as it is stored, which may be of no known kind. */
  public DamagedRecordException(String name, RuntimeException cause) {
    super(name + " is damaged", cause);
    this.name = name;
  }

  public String name() {
    return name;
  }
}
