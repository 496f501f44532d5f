package dev.holdfast.adapters.cli;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.io.function.IOFunction;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.ParameterException;

/** Gathers what is wrong with the settings, so that one failed start shows all of it. */
public final class OptionProblems {

  private final List<String> found = new ArrayList<>();

  /** The option's value, or none if it is absent or bad. */
  public <T> @Nullable T read(String option, @Nullable String text, IOFunction<String, T> reader) {
    try {
      return text == null ? null : reader.apply(text);
    } catch (IOException | IllegalArgumentException e) {
      found.add(option + ": " + FailureText.describe(e));
      return null;
    }
  }

  public void require(boolean holds, String otherwise) {
    if (!holds) {
      found.add(otherwise);
    }
  }

  public void throwIfAny(CommandLine command) {
    if (!found.isEmpty()) {
      throw new ParameterException(command, String.join("\n", found));
    }
  }
}
