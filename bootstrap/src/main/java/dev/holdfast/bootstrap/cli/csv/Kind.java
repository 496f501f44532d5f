package dev.holdfast.bootstrap.cli.csv;

/** The kinds of record that have a layout, as the command line names them. */
enum Kind {
  CUSTOMERS,
  ORDERS;

  Layout layout() {
    return switch (this) {
      case CUSTOMERS -> new CustomerLayout();
      case ORDERS -> new OrderLayout();
    };
  }
}
