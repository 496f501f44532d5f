package dev.holdfast.adapters.api.service;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.holdfast.adapters.api.message.PageTokens;
import dev.holdfast.application.port.Cursor;
import dev.holdfast.domain.record.InvalidValueException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WatchStreamTest {
  private static Cursor read(String content) {
    return WatchStream.cursor(PageTokens.seal(content, "cursor".getBytes(UTF_8)));
  }

  @Test
  void cursorsThatWatchGivesAreRead() {
    assertThat(read("0 0 2147483647")).isEqualTo(Cursor.START);
    assertThat(read("7 -12 0")).isEqualTo(new Cursor(7, -12, 0));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "1 2",
        "1 2 3 4",
        "a b c",
        "-1 2 3",
        "0 2 3",
        "1 2 -3",
        "1 2 2147483648",
        "9223372036854775808 2 3"
      })
  void aCursorWithTheRightChecksumAndImpossibleContentIsInvalid(String content) {
    assertThatThrownBy(() -> read(content)).isInstanceOf(InvalidValueException.class);
  }
}
