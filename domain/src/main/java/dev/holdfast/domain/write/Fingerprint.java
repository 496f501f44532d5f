package dev.holdfast.domain.write;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.List;
import java.util.UUID;

/** Tells a retry from a different request with the same id: 128 bits of SHA-256. */
public record Fingerprint(UUID value) {
  public static Fingerprint of(List<Write> writes) {
    // Each word carries its length, so that no two requests spell the same text.
    StringBuilder text = new StringBuilder(256);
    for (Write write : writes) {
      write.describe(word -> text.append(word.length()).append(':').append(word));
      text.append(';');
    }
    ByteBuffer hash = ByteBuffer.wrap(sha256().digest(text.toString().getBytes(UTF_8)));
    return new Fingerprint(new UUID(hash.getLong(), hash.getLong()));
  }

  private static MessageDigest sha256() {
    try {
      return MessageDigest.getInstance("SHA-256");
    } catch (NoSuchAlgorithmException e) {
      throw new AssertionError("every JDK has SHA-256", e);
    }
  }
}
