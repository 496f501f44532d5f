package dev.holdfast.adapters.cli;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class TerminalTest {
  @Test
  void whatATerminalWouldObeyIsSpelledOut() {
    String text = "a\033[2J\r\n\233" + Character.toString(0x202E) + Character.toString(0x2028);

    assertThat(Terminal.safe(text)).isEqualTo("a\\u001b[2J\\r\\n\\u009b\\u202e\\u2028");
  }

  @Test
  void ordinaryTextInAnyScriptIsLeftAlone() {
    String text = "Luís $1 C:\\temp 山田 שלום 🙂";

    assertThat(Terminal.safe(text)).isEqualTo(text);
  }

  @Test
  void quotedTextCannotCloseItsQuotes() {
    assertThat(Terminal.quoted("a\\\" b\n")).isEqualTo("\"a\\\\\\\" b\\n\"");
  }
}
