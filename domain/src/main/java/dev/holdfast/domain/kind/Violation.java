package dev.holdfast.domain.kind;

/**
 * What is wrong with a record as it would be saved.
 *
 * @param subject the name of the broken rule, or the path of the invalid field
 */
public record Violation(Type type, String subject, String description) {
  /** A rule of the kind is broken, one value is wrong by itself, or a second person is needed. */
  public enum Type {
    RULE,
    FIELD,
    APPROVAL
  }

  public static Violation ofRule(String rule, String description) {
    return new Violation(Type.RULE, rule, description);
  }

  public static Violation ofField(String path, String problem) {
    return new Violation(Type.FIELD, path, problem);
  }
}
