package dev.holdfast.domain.write;

import dev.holdfast.domain.record.Digest;
import java.util.List;
import java.util.UUID;

/** Tells a retry from a different request with the same id: 128 bits of SHA-256. */
public record Fingerprint(UUID value) {
  public static Fingerprint of(List<Write> writes) {

    StringBuilder text = new StringBuilder(256);
    for (Write write : writes) {
      write.describe(word -> Digest.append(text, word));
      text.append(';');
    }
    return new Fingerprint(Digest.of(text));
  }
}
