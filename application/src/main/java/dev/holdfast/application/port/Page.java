package dev.holdfast.application.port;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Part of a list, no larger than a message.
 *
 * @param damaged the records that are left out, because they cannot be read
 * @param next the store's own word for where the list goes on; null at its end
 */
public record Page<T>(List<T> items, List<DamagedRecordException> damaged, @Nullable String next) {

  public boolean isEmpty() {
    return items.isEmpty() && damaged.isEmpty();
  }

  /** A request's {@code after} is no word of this store's. */
  public static final class InvalidPlaceException extends RuntimeException {
    private static final long serialVersionUID = 1L;
  }

  /** Asks for a page, from the start if {@code after} is null. */
  public record Request(int size, @Nullable String after) {}
}
