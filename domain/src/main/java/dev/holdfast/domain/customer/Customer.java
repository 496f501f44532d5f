package dev.holdfast.domain.customer;

import dev.holdfast.domain.record.Field;
import dev.holdfast.domain.record.Fields;
import dev.holdfast.domain.record.Kind;
import dev.holdfast.domain.record.MapField;
import dev.holdfast.domain.record.Money;
import dev.holdfast.domain.record.SearchKeys;
import dev.holdfast.domain.record.Text;
import dev.holdfast.domain.record.Violation;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A bank's customer. */
public record Customer(
    DisplayName displayName,
    @Nullable Email email,
    @Nullable Money creditLimit,
    Attributes attributes) {

  public static final Field<DisplayName> DISPLAY_NAME =
      Field.required("display_name", DisplayName::new, DisplayName::value);
  public static final Field<Email> EMAIL = Field.optional("email", Email::new, Email::value);
  public static final Field<Money> CREDIT_LIMIT =
      Field.optional("credit_limit", Money::parse, Money::toString);
  public static final MapField ATTRIBUTES = new MapField("attributes");

  public static final Kind<Customer> KIND =
      new Kind<>() {
        @Override
        public String pattern() {
          return "customers/ID";
        }

        @Override
        public Customer read(Fields fields) {
          return new Customer(
              DISPLAY_NAME.get(fields),
              EMAIL.find(fields),
              CREDIT_LIMIT.find(fields),
              new Attributes(ATTRIBUTES.get(fields)));
        }

        @Override
        public Optional<Violation> check(@Nullable Customer before, Customer after) {
          Email email = after.email();
          if (email != null
              && (before == null || !email.equals(before.email()))
              && !email.isDeliverable()) {
            return Optional.of(Violation.ofField(EMAIL.path(), Email.PROBLEM));
          }
          return after
              .attributes()
              .excess()
              .map(excess -> Violation.ofRule("ATTRIBUTES_LIMIT", "attributes " + excess));
        }

        @Override
        public SearchKeys searchKeys(Fields fields) {
          return search(fields.get(EMAIL.path()), fields.get(DISPLAY_NAME.path()));
        }
      };

  /** Customers are found by e-mail and by the start of their name, whatever the case. */
  public static SearchKeys search(@Nullable String email, @Nullable String displayName) {
    return new SearchKeys(
        email == null ? null : Text.fold(email),
        displayName == null ? null : Text.fold(displayName));
  }
}
