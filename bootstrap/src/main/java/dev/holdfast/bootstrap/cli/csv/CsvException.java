package dev.holdfast.bootstrap.cli.csv;

/** What stops a whole import or export, in words for the person who ran it. */
final class CsvException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  CsvException(String message) {
    super(message);
  }

  CsvException(String message, Throwable cause) {
    super(message, cause);
  }
}
