package dev.holdfast.adapters.api.declared;

import com.google.protobuf.Message;
import dev.cel.common.values.CelByteString;
import dev.holdfast.domain.kind.Budget;
import dev.holdfast.domain.record.InvalidValueException;
import java.util.Collection;
import java.util.Map;

/**
 * What one evaluation may still do. It counts steps and not time, so that the same record always
 * gets the same answer. A value costs by its size, which bounds memory too.
 */
final class Work {
  /** An exception takes long to make. */
  static final int FAILURE_STEPS = 500;

  private static final int BASE_STEPS = 20_000;
  private static final int STEPS_PER_BYTE = 32;
  private static final int MAX_STEPS = 500_000;
  private static final int BYTES_PER_STEP = 16;

  private final Budget ofUnit;
  private long left;

  Work(int recordBytes, Budget ofUnit) {
    this.ofUnit = ofUnit;

    left = Math.min(MAX_STEPS, BASE_STEPS + (long) STEPS_PER_BYTE * recordBytes);
  }

  /** Throws {@link InvalidValueException} once the limit is passed, and ever after. */
  void spend(long steps) {
    ofUnit.spend(Math.max(0, Math.min(steps, left)));
    left -= steps;
    if (left < 0) {
      throw new InvalidValueException("it passed its work limit");
    }
  }

  /** A list that holds one value twice pays twice, as comparing it would. */
  void spendOn(Object value) {
    if (value instanceof Boolean || value instanceof Long) {
      spend(1);
    } else if (value instanceof String text) {
      spend(1 + text.length() / BYTES_PER_STEP);
    } else if (value instanceof Message message) {
      spend(2 + message.getSerializedSize() / BYTES_PER_STEP);
    } else if (value instanceof CelByteString bytes) {
      spend(1 + bytes.size() / BYTES_PER_STEP);
    } else if (value instanceof Collection<?> items) {
      spend(1);
      items.forEach(this::spendOn);
    } else if (value instanceof Map<?, ?> map) {
      spendOn(map.keySet());
      spendOn(map.values());
    } else {
      spend(1);
    }
  }

  /** At worst, each character of a text meets each character or instruction of what is sought. */
  void spendOnSearch(int text, int sought) {
    spend((long) text * sought / 64);
  }
}
