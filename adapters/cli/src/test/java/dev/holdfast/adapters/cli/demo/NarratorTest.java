package dev.holdfast.adapters.cli.demo;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import org.junit.jupiter.api.Test;

class NarratorTest {
  @Test
  void aStoryThatComesOutOtherwiseFailsTheDemo() {
    StringWriter out = new StringWriter();
    Narrator narrator = new Narrator(new PrintWriter(out));

    narrator.tell("A false claim", () -> narrator.check(false, "version 8"));
    narrator.tell(
        "A refusal that never comes", () -> narrator.refused(IOException.class, () -> {}));
    narrator.tell("A true claim", () -> narrator.check(true, "version 8"));

    assertThat(narrator.conclude()).isFalse();
    assertThat(out.toString()).contains("Expected version 8.", "2 of 3 stories came out wrong.");
  }
}
