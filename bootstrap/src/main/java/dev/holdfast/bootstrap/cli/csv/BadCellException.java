package dev.holdfast.bootstrap.cli.csv;

/** A cell that cannot be read. The message follows the cell's text: "12x" is not an amount. */
final class BadCellException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  BadCellException(String message) {
    super(message, null, false, false);
  }
}
