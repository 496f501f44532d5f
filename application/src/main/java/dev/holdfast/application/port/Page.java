package dev.holdfast.application.port;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Part of a list, no larger than a message.
 *
 * @param next the store's own word for where the list goes on; null at its end
 */
public record Page<T>(List<T> items, @Nullable String next) {

  /** Asks for a page, from the start if {@code after} is null. */
  public record Request(int size, @Nullable String after) {}
}
