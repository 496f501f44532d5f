package dev.holdfast.application.port;

import java.util.List;
import java.util.stream.Collectors;

/** A declaration is wrong, or does not fit what is stored. Nothing was changed. */
public final class InvalidDeclarationException extends RuntimeException {
  private final transient List<Problem> problems;

  /**
   * One thing that is wrong.
   *
   * @param where such as {@code bank.proto:12: bank.v1.Account.iban}
   */
  public record Problem(String where, String cause) {}

  public InvalidDeclarationException(List<Problem> problems) {
    super(
        problems.stream()
            .map(each -> each.where() + ": " + each.cause())
            .collect(Collectors.joining("; ")),
        null,
        false,
        false);
    this.problems = List.copyOf(problems);
  }

  public List<Problem> problems() {
    return problems;
  }
}
