package dev.holdfast.domain.customer;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.holdfast.domain.record.InvalidValueException;
import dev.holdfast.domain.record.Text;
import java.util.Map;
import java.util.Optional;

/** A site's own fields. */
public record Attributes(Map<String, String> values) {
  private static final int MAX_KEYS = 100;
  private static final int MAX_KEY_LENGTH = 64;
  private static final int MAX_BYTES = 16 * 1024;

  public Attributes {
    for (String key : values.keySet()) {
      if (key.isEmpty() || key.codePointCount(0, key.length()) > MAX_KEY_LENGTH) {
        throw new InvalidValueException("must have keys of 1 to " + MAX_KEY_LENGTH + " characters");
      }
    }
  }

  /** Refuses entries that no customer could have, whatever others it has. */
  static void check(Map<String, String> entries) {
    Optional<String> excess = new Attributes(entries).excess();
    if (excess.isPresent()) {
      throw new InvalidValueException(excess.get());
    }
    entries.forEach((key, value) -> Text.upTo(MAX_BYTES, key + value));
  }

  /** The limit that these attributes pass, if any. */
  Optional<String> excess() {
    if (values.size() > MAX_KEYS) {
      return Optional.of("must have at most " + MAX_KEYS + " keys");
    }
    int bytes = 0;
    for (Map.Entry<String, String> entry : values.entrySet()) {
      bytes += entry.getKey().getBytes(UTF_8).length + entry.getValue().getBytes(UTF_8).length;
    }
    return bytes > MAX_BYTES
        ? Optional.of("must have at most 16 KiB of keys and values in all")
        : Optional.empty();
  }
}
