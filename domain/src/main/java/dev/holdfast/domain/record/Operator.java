package dev.holdfast.domain.record;

/** A person or a service that reads, edits and reserves records. */
public record Operator(String name) {
  public Operator {
    Text.required(256, name);
  }

  @Override
  public String toString() {
    return name;
  }
}
