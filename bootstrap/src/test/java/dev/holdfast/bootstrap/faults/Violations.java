package dev.holdfast.bootstrap.faults;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.ListMultimap;
import com.google.common.collect.MultimapBuilder;
import java.util.Arrays;
import java.util.Set;

/** The first few breaches of each rule. One fault can cause thousands. */
final class Violations {
  private static final int EXAMPLES = 5;

  private final ListMultimap<Invariant, String> examples =
      MultimapBuilder.enumKeys(Invariant.class).arrayListValues().build();

  /** Notes a breach unless the condition holds. The subjects are shown after the complaint. */
  void require(boolean condition, Invariant rule, String complaint, Object... subjects) {
    if (!condition && examples.get(rule).size() < EXAMPLES) {
      examples.put(rule, complaint + ": " + Arrays.toString(subjects));
    }
  }

  Set<Invariant> rules() {
    return examples.keySet();
  }

  @Override
  public String toString() {
    return examples.entries().stream()
        .map(breach -> breach.getKey() + ": " + breach.getValue())
        .collect(joining("\n"));
  }
}
