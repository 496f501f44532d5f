package dev.holdfast.domain.customer;

import dev.holdfast.domain.kind.Field;
import dev.holdfast.domain.kind.Kind;
import dev.holdfast.domain.kind.MapField;
import dev.holdfast.domain.kind.Rule;
import dev.holdfast.domain.kind.Violation;
import dev.holdfast.domain.record.Fields;
import dev.holdfast.domain.record.Money;
import dev.holdfast.domain.record.Text;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A bank's customer. */
public record Customer(
    DisplayName displayName,
    @Nullable Email email,
    @Nullable Money creditLimit,
    Attributes attributes) {

  private static final Field<DisplayName> DISPLAY_NAME =
      Field.of("display_name", DisplayName::new, Field.Presence.REQUIRED)
          .searched(true, text -> Text.fold(Text.upTo(DisplayName.MAX_LENGTH, text)));
  private static final Field<Email> EMAIL =
      Field.of("email", Email::new, Field.Presence.OPTIONAL)
          .searched(false, text -> Text.fold(Text.upTo(Email.MAX_LENGTH, text)));
  private static final Field<Money> CREDIT_LIMIT =
      Field.of("credit_limit", Money::parseZeroOrMore, Field.Presence.OPTIONAL);
  private static final MapField ATTRIBUTES = new MapField("attributes", Attributes::check);

  public static final Kind KIND =
      new Kind(
          "customers/ID",
          List.of(DISPLAY_NAME, EMAIL, CREDIT_LIMIT),
          List.of(ATTRIBUTES),
          Rule.ofEverySave(
              save ->
                  of(save.after())
                      .check(save.before() == null ? null : save.before().get(EMAIL.path()))));

  public static Customer of(Fields fields) {
    return new Customer(
        DISPLAY_NAME.get(fields),
        EMAIL.find(fields),
        CREDIT_LIMIT.find(fields),
        new Attributes(fields.entriesOf(ATTRIBUTES.path())));
  }

  private Optional<Violation> check(@Nullable String formerEmail) {
    if (email != null && !email.value().equals(formerEmail) && !email.isDeliverable()) {
      return Optional.of(Violation.ofField(EMAIL.path(), Email.PROBLEM));
    }
    return attributes
        .excess()
        .map(excess -> Violation.ofRule("ATTRIBUTES_LIMIT", "attributes " + excess));
  }
}
