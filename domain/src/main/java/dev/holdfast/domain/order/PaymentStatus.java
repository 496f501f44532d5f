package dev.holdfast.domain.order;

/** How far an order's payment has come. */
public enum PaymentStatus {
  PENDING,
  AUTHORIZED,
  PAID,
  REFUNDED,
  CANCELLED;

  boolean mayBecome(PaymentStatus next) {
    return next == this
        || switch (this) {
          case PENDING -> next == AUTHORIZED || next == PAID || next == CANCELLED;
          case AUTHORIZED -> next == PENDING || next == PAID || next == CANCELLED;
          case PAID -> next == REFUNDED;
          case REFUNDED, CANCELLED -> false;
        };
  }
}
