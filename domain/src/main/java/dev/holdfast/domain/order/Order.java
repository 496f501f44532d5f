package dev.holdfast.domain.order;

import dev.holdfast.domain.customer.Customer;
import dev.holdfast.domain.kind.Field;
import dev.holdfast.domain.kind.Kind;
import dev.holdfast.domain.kind.Rule;
import dev.holdfast.domain.kind.Violation;
import dev.holdfast.domain.record.Fields;
import dev.holdfast.domain.record.Money;
import dev.holdfast.domain.record.RecordName;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A customer's order. */
public record Order(RecordName customer, @Nullable Money total, PaymentStatus status) {

  private static final Field<RecordName> CUSTOMER =
      Field.of("customer", Customer.KIND::name, Field.Presence.PARENT)
          .searched(false, text -> Customer.KIND.name(text).value());
  private static final Field<Money> TOTAL =
      Field.of("total", Money::parseZeroOrMore, Field.Presence.OPTIONAL);

  /** Whoever authorizes a payment does so for the total that they saw, so the two merge as one. */
  private static final Field<PaymentStatus> STATUS =
      Field.of("payment_status", PaymentStatus::valueOf, Field.Presence.OPTIONAL)
          .orElse(PaymentStatus.PENDING.name())
          .mergedWith(TOTAL);

  public static final Kind KIND =
      new Kind(
          "orders/ID",
          List.of(CUSTOMER, TOTAL, STATUS),
          List.of(),
          Rule.ofEverySave(
              save ->
                  save.before() == null
                      ? Optional.empty()
                      : of(save.before()).checkBecoming(of(save.after()))));

  public static Order of(Fields fields) {
    return new Order(CUSTOMER.get(fields), TOTAL.find(fields), STATUS.get(fields));
  }

  private Optional<Violation> checkBecoming(Order next) {
    if (!customer.equals(next.customer)) {
      return broken("CUSTOMER_FIXED", "an order stays with the customer that it was created for");
    }
    if (!status.mayBecome(next.status)) {
      return broken(
          "PAYMENT_TRANSITION", "an order that is " + status + " cannot become " + next.status);
    }
    if (!Objects.equals(total, next.total) && !isPending() && !next.isPending()) {
      return broken(
          "TOTAL_FIXED", "a total changes only if the order is PENDING before or after the save");
    }
    return Optional.empty();
  }

  private boolean isPending() {
    return status == PaymentStatus.PENDING;
  }

  private static Optional<Violation> broken(String rule, String description) {
    return Optional.of(Violation.ofRule(rule, description));
  }
}
