package dev.holdfast.adapters.api.declared;

import static dev.cel.common.CelFunctionDecl.newFunctionDeclaration;
import static dev.cel.common.CelOverloadDecl.newGlobalOverload;
import static dev.cel.common.types.SimpleType.BOOL;
import static dev.cel.common.types.SimpleType.INT;

import com.google.protobuf.Message;
import com.google.type.Money;
import dev.cel.checker.CelCheckerBuilder;
import dev.cel.common.types.CelType;
import dev.cel.common.types.ListType;
import dev.cel.common.types.StructTypeReference;
import dev.cel.compiler.CelCompilerLibrary;
import dev.cel.runtime.CelFunctionBinding;
import dev.cel.runtime.CelRuntimeBuilder;
import dev.cel.runtime.CelRuntimeLibrary;
import dev.holdfast.adapters.api.message.WellKnown;
import dev.holdfast.domain.record.InvalidValueException;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;

/** Exact arithmetic on Money in CEL. An absent amount has no currency, and is zero in any. */
final class Amounts implements CelCompilerLibrary, CelRuntimeLibrary {
  static final CelType TYPE = StructTypeReference.create("google.type.Money");

  /** CEL declares these for all types at once, so {@link OwnOverloads} swaps their overloads. */
  static final Map<String, String> EQUALITY =
      Map.of("_==_", "money_equals", "_!=_", "money_differs");

  @Override
  public void setCheckerOptions(CelCheckerBuilder checker) {
    declare(checker, "_+_", "money_plus", TYPE, TYPE, TYPE);
    declare(checker, "_-_", "money_minus", TYPE, TYPE, TYPE);
    declare(checker, "_*_", "money_times", TYPE, TYPE, INT);
    declare(checker, "_*_", "times_money", TYPE, INT, TYPE);
    declare(checker, "_<_", "money_less", BOOL, TYPE, TYPE);
    declare(checker, "_<=_", "money_at_most", BOOL, TYPE, TYPE);
    declare(checker, "_>_", "money_more", BOOL, TYPE, TYPE);
    declare(checker, "_>=_", "money_at_least", BOOL, TYPE, TYPE);
    declare(checker, "sum", "money_sum", TYPE, ListType.create(TYPE));
    declare(checker, "sum", "int_sum", INT, ListType.create(INT));
  }

  @Override
  public void setRuntimeOptions(CelRuntimeBuilder runtime) {
    Class<Message> money = Message.class;
    runtime.addFunctionBindings(
        CelFunctionBinding.from("money_plus", money, money, (a, b) -> add(a, 1, b)),
        CelFunctionBinding.from("money_minus", money, money, (a, b) -> add(a, -1, b)),
        CelFunctionBinding.from("money_times", money, Long.class, Amounts::times),
        CelFunctionBinding.from("times_money", Long.class, money, (n, a) -> times(a, n)),
        CelFunctionBinding.from("money_less", money, money, (a, b) -> compare(a, b) < 0),
        CelFunctionBinding.from("money_at_most", money, money, (a, b) -> compare(a, b) <= 0),
        CelFunctionBinding.from("money_more", money, money, (a, b) -> compare(a, b) > 0),
        CelFunctionBinding.from("money_at_least", money, money, (a, b) -> compare(a, b) >= 0),
        CelFunctionBinding.from("money_equals", money, money, (a, b) -> compare(a, b) == 0),
        CelFunctionBinding.from("money_differs", money, money, (a, b) -> compare(a, b) != 0),
        CelFunctionBinding.from("money_sum", List.class, Amounts::sum),
        CelFunctionBinding.from("int_sum", List.class, Amounts::sumOfIntegers));
  }

  /** A total, from its amount in each currency. */
  static Money of(Map<String, BigDecimal> amounts) {
    Money total = Money.getDefaultInstance();
    for (Map.Entry<String, BigDecimal> amount : amounts.entrySet()) {
      if (amount.getValue().signum() != 0) {
        total = add(total, 1, money(amount.getValue(), amount.getKey()));
      }
    }
    return total;
  }

  static boolean isAbsent(Object amount) {
    return read(amount).getCurrencyCode().isEmpty();
  }

  private static Money add(Object left, int sign, Object right) {
    Money a = read(left);
    Money b = read(right);
    return money(value(a).add(value(b).multiply(BigDecimal.valueOf(sign))), currency(a, b));
  }

  private static Money times(Object amount, long factor) {
    Money money = read(amount);
    return money(value(money).multiply(BigDecimal.valueOf(factor)), money.getCurrencyCode());
  }

  private static int compare(Object left, Object right) {
    Money a = read(left);
    Money b = read(right);
    var unused = currency(a, b);
    return value(a).compareTo(value(b));
  }

  private static Money sum(List<?> amounts) {
    Money sum = Money.getDefaultInstance();
    for (Object amount : amounts) {
      sum = add(sum, 1, amount);
    }
    return sum;
  }

  private static long sumOfIntegers(List<?> numbers) {
    return numbers.stream().mapToLong(Long.class::cast).reduce(0, Math::addExact);
  }

  private static String currency(Money a, Money b) {
    String one = a.getCurrencyCode();
    String other = b.getCurrencyCode();
    if (!one.isEmpty() && !other.isEmpty() && !one.equals(other)) {
      throw new InvalidValueException("it met amounts in two currencies");
    }
    return one.isEmpty() ? other : one;
  }

  private static Money read(Object amount) {
    Money money =
        amount instanceof Money generated
            ? generated
            : Money.newBuilder().mergeFrom((Message) amount).build();
    if (money.getCurrencyCode().isEmpty() && (money.getUnits() != 0 || money.getNanos() != 0)) {
      throw new InvalidValueException("it met an amount without a currency");
    }
    return money;
  }

  private static BigDecimal value(Money money) {
    return BigDecimal.valueOf(money.getUnits()).add(BigDecimal.valueOf(money.getNanos(), 9));
  }

  private static Money money(BigDecimal value, String currency) {
    try {
      return WellKnown.message(new dev.holdfast.domain.record.Money(value, currency));
    } catch (InvalidValueException tooLarge) {
      throw new ArithmeticException();
    }
  }

  private static void declare(
      CelCheckerBuilder checker, String function, String id, CelType result, CelType... operands) {
    checker.addFunctionDeclarations(
        newFunctionDeclaration(function, newGlobalOverload(id, result, operands)));
  }
}
