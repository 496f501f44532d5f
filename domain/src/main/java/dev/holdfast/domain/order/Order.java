package dev.holdfast.domain.order;

import dev.holdfast.domain.customer.Customer;
import dev.holdfast.domain.record.Field;
import dev.holdfast.domain.record.Fields;
import dev.holdfast.domain.record.Kind;
import dev.holdfast.domain.record.Money;
import dev.holdfast.domain.record.RecordName;
import dev.holdfast.domain.record.SearchKeys;
import dev.holdfast.domain.record.Violation;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A customer's order. */
public record Order(RecordName customer, @Nullable Money total, PaymentStatus status) {

  public static final Field<RecordName> CUSTOMER =
      Field.required("customer", name -> new RecordName(Customer.KIND, name), RecordName::value);
  public static final Field<Money> TOTAL = Field.optional("total", Money::parse, Money::toString);
  public static final Field<PaymentStatus> STATUS =
      Field.optional("payment_status", PaymentStatus::valueOf, PaymentStatus::name)
          .withFallback(PaymentStatus.PENDING);

  public static final Kind<Order> KIND =
      new Kind<>() {
        @Override
        public String pattern() {
          return "orders/ID";
        }

        @Override
        public Order read(Fields fields) {
          return new Order(CUSTOMER.get(fields), TOTAL.find(fields), STATUS.get(fields));
        }

        @Override
        public Optional<Violation> check(@Nullable Order before, Order after) {
          return before == null ? Optional.empty() : before.checkBecoming(after);
        }

        @Override
        public Optional<RecordName> parent(RecordName name, Fields fields) {
          return Optional.of(CUSTOMER.get(fields));
        }

        /** Whoever authorizes a payment does so for the total that they saw. */
        @Override
        public String mergesAs(String path) {
          return path.equals(STATUS.path()) ? TOTAL.path() : path;
        }

        @Override
        public SearchKeys searchKeys(Fields fields) {
          return search(CUSTOMER.get(fields));
        }
      };

  /** Orders are found by their customer. */
  public static SearchKeys search(RecordName customer) {
    return new SearchKeys(customer.value(), null);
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
