package dev.holdfast.adapters.api.declared;

import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.Message;
import dev.cel.common.types.CelType;
import dev.cel.common.types.SimpleType;
import dev.holdfast.adapters.api.message.KindMessages;
import dev.holdfast.adapters.api.message.WellKnown;
import dev.holdfast.domain.customer.Customer;
import dev.holdfast.domain.kind.Budget;
import dev.holdfast.domain.kind.Index;
import dev.holdfast.domain.kind.Total;
import dev.holdfast.domain.record.InvalidValueException;
import dev.holdfast.domain.record.Money;
import dev.holdfast.v1.KindOptions;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The totals that one kind's records have. */
final class Totals {
  private static final int MAX_TOTALS = 8;

  private final DeclaredKind owner;
  private final Expressions expressions;
  private final List<Total> totals = new ArrayList<>();
  private final Map<String, CelType> types = new HashMap<>();

  Totals(
      DeclaredKind owner, Map<String, DeclaredKind> kinds, Expressions expressions, Report report) {
    this.owner = owner;
    this.expressions = expressions;
    report.limit(owner.options().getTotalsCount(), MAX_TOTALS, owner.where(), "totals");
    for (KindOptions.Total total : owner.options().getTotalsList()) {
      report
          .attempt(owner.where(), "total " + total.getName(), () -> compile(total, kinds))
          .ifPresent(totals::add);
    }
  }

  List<Total> all() {
    return List.copyOf(totals);
  }

  /** By each total's name. */
  Map<String, CelType> types() {
    return types;
  }

  private Total compile(KindOptions.Total total, Map<String, DeclaredKind> kinds) {
    String name = total.getName();
    Report.check(name.matches("[a-z][a-zA-Z0-9_]{0,62}"), "needs a name such as open_loans");
    // If it turns out wrong, the rules that read it are not blamed as well.
    Report.check(types.putIfAbsent(name, SimpleType.DYN) == null, "is declared twice");
    DeclaredKind counted = kinds.get(total.getOf() + "/ID");
    if (counted == null) {
      throw new InvalidValueException("of: no kind has the collection " + total.getOf());
    }
    Expression sum = part(counted, "sum", total.getSum(), "1", Amounts.TYPE, SimpleType.INT);
    types.put(name, sum.gives(Amounts.TYPE) ? Amounts.TYPE : SimpleType.INT);
    Expression where = part(counted, "where", total.getWhere(), "true", SimpleType.BOOL);
    return new Total(
        owner.pattern(),
        name,
        counted.pattern(),
        pathToOwner(counted, total.getBy()),
        sum.formula().length() + " " + sum.formula() + " " + where.formula(),
        (values, budget) -> amount(name, sum, where, counted.after(values), budget));
  }

  private Expression part(
      DeclaredKind counted, String part, String text, String fallback, CelType... types) {
    try {
      return counted.compile(expressions, text.isEmpty() ? fallback : text, Map.of()).giving(types);
    } catch (InvalidValueException wrong) {
      throw new InvalidValueException(part + ": " + wrong.problem());
    }
  }

  private String pathToOwner(DeclaredKind counted, String by) {
    if (by.isEmpty()) {
      Report.check(
          DeclaredKind.parentOf(counted.pattern()).equals(owner.pattern()),
          "needs by, since " + counted.pattern() + " is not a child of " + owner.pattern());
      return Index.PARENT;
    }
    FieldDescriptor field = counted.type().findFieldByName(by);
    // An order's customer is no declared reference, because a customer with orders can be deleted.
    String target =
        field == null
            ? ""
            : field.getFullName().equals("holdfast.v1.Order.customer")
                ? Customer.KIND.pattern()
                : KindMessages.optionsOf(field).getReferences() + "/ID";
    Report.check(
        target.equals(owner.pattern()),
        "by must be a field of " + counted.type().getFullName() + " that references this kind");
    return by;
  }

  private static Optional<Total.Amount> amount(
      String name, Expression sum, Expression where, Message record, Budget budget) {
    try {
      if (!where.evaluate(record, budget).equals(true)) {
        return Optional.empty();
      }
      Object value = sum.evaluate(record, budget);
      if (value instanceof Long number) {
        return Optional.of(new Total.Amount(BigDecimal.valueOf(number), ""));
      }
      if (Amounts.isAbsent(value)) {
        return Optional.empty();
      }
      Money money = WellKnown.money((Message) value);
      return Optional.of(new Total.Amount(money.amount(), money.currency()));
    } catch (InvalidValueException failure) {
      throw new InvalidValueException("the total " + name + " failed: " + failure.problem());
    }
  }
}
