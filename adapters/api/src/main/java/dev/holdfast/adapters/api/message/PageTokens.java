package dev.holdfast.adapters.api.message;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Base64;
import java.util.Optional;
import java.util.zip.CRC32;

/** Text that callers hand back unchanged. A checksum spots one that is mangled or misplaced. */
public final class PageTokens {
  private PageTokens() {}

  public static String seal(String text, byte[] use) {
    byte[] content = text.getBytes(UTF_8);
    CRC32 checksum = new CRC32();
    checksum.update(use);
    checksum.update(content);
    ByteBuffer sealed = ByteBuffer.allocate(Integer.BYTES + content.length);
    sealed.putInt((int) checksum.getValue()).put(content);
    return Base64.getUrlEncoder().withoutPadding().encodeToString(sealed.array());
  }

  public static Optional<String> open(String sealed, byte[] use) {
    try {
      byte[] bytes = Base64.getUrlDecoder().decode(sealed);
      String text = new String(Arrays.copyOfRange(bytes, Integer.BYTES, bytes.length), UTF_8);
      return Optional.of(text).filter(content -> seal(content, use).equals(sealed));
    } catch (IllegalArgumentException | IndexOutOfBoundsException mangled) {
      return Optional.empty();
    }
  }
}
