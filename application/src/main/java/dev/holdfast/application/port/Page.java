package dev.holdfast.application.port;

import dev.holdfast.domain.record.InvalidValueException;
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

  /** Asks for a page, from the start if {@code after} is null. */
  public record Request(int size, @Nullable String after) {
    public static final String NOT_A_PLACE =
        "must be a next_page_token of this list, with the same filters";

    /** A size of 0 is the default, and one that is too large is lowered. */
    public Request {
      if (size < 0) {
        throw new InvalidValueException("must not be negative");
      }
      size = size == 0 ? 100 : Math.min(size, 1_000);
    }
  }
}
