package dev.holdfast.adapters.api.error;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.CharBuffer;

/** Shortens text for a status, which has little room. */
public final class Clip {
  private Clip() {}

  /** At most so many bytes of UTF-8, and an ellipsis if that is not all. */
  public static String to(int bytes, String text) {
    CharBuffer rest = CharBuffer.wrap(text);
    UTF_8.newEncoder().encode(rest, ByteBuffer.allocate(bytes), true);
    return rest.hasRemaining() ? text.substring(0, rest.position()) + "..." : text;
  }
}
