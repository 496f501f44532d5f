package dev.holdfast.adapters.cli.spreadsheet.layout;

/** The kinds of record that have a layout, as the command line names them. */
public enum BuiltInKind {
  CUSTOMERS,
  ORDERS;

  public Layout layout() {
    return switch (this) {
      case CUSTOMERS -> new CustomerLayout();
      case ORDERS -> new OrderLayout();
    };
  }
}
