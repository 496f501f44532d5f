package dev.holdfast.bootstrap;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.ParameterException;

/** Gathers what is wrong with the settings, so that one failed start shows all of it. */
final class Problems {
  interface Reader<T> {
    T read(String text) throws IOException;
  }

  private final List<String> found = new ArrayList<>();

  /** The option's value, or none if it is absent or bad. */
  <T> @Nullable T read(String option, @Nullable String text, Reader<T> reader) {
    try {
      return text == null ? null : reader.read(text);
    } catch (IOException | IllegalArgumentException e) {
      found.add(option + ": " + Failures.describe(e));
      return null;
    }
  }

  void require(boolean holds, String otherwise) {
    if (!holds) {
      found.add(otherwise);
    }
  }

  void throwIfAny(CommandLine command) {
    if (!found.isEmpty()) {
      throw new ParameterException(command, String.join("\n", found));
    }
  }
}
