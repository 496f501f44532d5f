package dev.holdfast.adapters.api.message;

import com.google.common.base.Utf8;
import dev.holdfast.domain.record.InvalidValueException;

/** Adds up a record's paths and their stored text, and refuses them once they pass the limits. */
final class RecordSize {
  static final int MAX_BYTES = 256 << 10;
  static final int MAX_PATHS = 2_000;

  private final boolean limited;
  private int paths;
  private long bytes;

  /** Built-in kinds have smaller limits of their own. */
  RecordSize(boolean limited) {
    this.limited = limited;
  }

  static InvalidValueException tooLarge() {
    return new InvalidValueException("must fit in a record, which holds up to 256 KiB");
  }

  String add(String path, String text) {
    if (limited) {
      bytes += Utf8.encodedLength(path) + Utf8.encodedLength(text);
      if (bytes > MAX_BYTES) {
        throw tooLarge();
      }
      if (++paths > MAX_PATHS) {
        throw new InvalidValueException(
            "must fit in a record, which holds up to 2,000 fields, entries and keyed items");
      }
    }
    return text;
  }

  long bytes() {
    return bytes;
  }
}
