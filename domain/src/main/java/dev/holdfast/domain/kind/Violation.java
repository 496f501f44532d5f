package dev.holdfast.domain.kind;

/**
 * What is wrong with a record as it would be saved.
 *
 * @param subject the name of the broken rule, or the path of the invalid field
 */
public record Violation(Type type, String subject, String description) {
  /** Whether a rule of the kind is broken, or one value is wrong by itself. */
  public enum Type {
    RULE,
    FIELD
  }

  public static Violation ofRule(String rule, String description) {
    return new Violation(Type.RULE, rule, description);
  }

  public static Violation ofField(String path, String problem) {
    return new Violation(Type.FIELD, path, problem);
  }
}
