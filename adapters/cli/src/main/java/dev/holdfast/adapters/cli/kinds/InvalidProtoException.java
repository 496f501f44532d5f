package dev.holdfast.adapters.cli.kinds;

import java.util.List;

/** protoc has refused the files. */
public final class InvalidProtoException extends RuntimeException {
  private final List<String> problems;

  InvalidProtoException(List<String> problems) {
    super(String.join("\n", problems));
    this.problems = problems;
  }

  /** Each as in "bank.proto:7:3: Expected field name." */
  public List<String> problems() {
    return problems;
  }
}
