package dev.holdfast.bootstrap.cli.csv;

/** What stands between an amount's whole part and its fraction. */
enum DecimalMark {
  POINT('.'),
  COMMA(',');

  private final char sign;

  DecimalMark(char sign) {
    this.sign = sign;
  }

  char sign() {
    return sign;
  }

  DecimalMark other() {
    return this == POINT ? COMMA : POINT;
  }
}
