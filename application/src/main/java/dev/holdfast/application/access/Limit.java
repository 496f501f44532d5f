package dev.holdfast.application.access;

import java.util.Collection;

/** How many items a list in a request may have. */
public record Limit(String field, int most) {
  public void check(Collection<?> items) {
    if (items.size() > most) {
      throw new InvalidRequestException(field, "must have at most " + most + " items");
    }
  }
}
