package dev.holdfast.bootstrap.demo;

import static org.assertj.core.api.Assertions.assertThat;

import dev.holdfast.bootstrap.Run;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import org.junit.jupiter.api.Test;

class DemoTest {
  @Test
  void everyStoryComesOutRight() {
    Run demo = Run.of("demo");

    assertThat(demo.out())
        .contains("All 9 stories came out right.", "Exactly one reached version 8");
    assertThat(demo.err()).isEmpty();
    assertThat(demo.exitCode()).isZero();
  }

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
