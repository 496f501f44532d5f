package dev.holdfast.domain.record;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.UUID;
import java.util.function.Consumer;

/** 128 bits of SHA-256. They are stored, so the way in which they are made never changes. */
public final class Digest {
  private Digest() {}

  /** Each word carries its length, so that no two lists of words give the same text. */
  public static void append(StringBuilder text, String word) {
    text.append(word.length()).append(':').append(word);
  }

  public static UUID of(Consumer<Consumer<String>> words) {
    StringBuilder text = new StringBuilder();
    words.accept(word -> append(text, word));
    return of(text);
  }

  public static UUID of(StringBuilder text) {
    try {
      ByteBuffer hash =
          ByteBuffer.wrap(
              MessageDigest.getInstance("SHA-256").digest(text.toString().getBytes(UTF_8)));
      return new UUID(hash.getLong(), hash.getLong());
    } catch (NoSuchAlgorithmException e) {
      throw new AssertionError("every JDK has SHA-256", e);
    }
  }
}
