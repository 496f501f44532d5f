package dev.holdfast.adapters.cli.spreadsheet.cell;

/** What stands between an amount's whole part and its fraction. */
public enum DecimalMark {
  POINT('.'),
  COMMA(',');

  private final char sign;

  DecimalMark(char sign) {
    this.sign = sign;
  }

  public char sign() {
    return sign;
  }

  DecimalMark other() {
    return this == POINT ? COMMA : POINT;
  }
}
