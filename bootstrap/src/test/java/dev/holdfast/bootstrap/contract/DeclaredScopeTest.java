package dev.holdfast.bootstrap.contract;

import static dev.holdfast.bootstrap.contract.ExpectedError.RECORD_IN_USE;
import static dev.holdfast.bootstrap.contract.ExpectedError.RULE_VIOLATED;
import static dev.holdfast.bootstrap.contract.Refused.refused;
import static dev.holdfast.bootstrap.contract.Requests.createNew;
import static dev.holdfast.bootstrap.contract.Requests.customer;
import static dev.holdfast.bootstrap.contract.Requests.delete;
import static dev.holdfast.bootstrap.contract.Requests.orderOf;
import static dev.holdfast.bootstrap.contract.Requests.raise;
import static dev.holdfast.bootstrap.contract.Requests.usd;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.type.Money;
import dev.holdfast.v1.Customer;
import dev.holdfast.v1.Order;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** What a token's limits and roles mean for rules, and for records that refer to others. */
class DeclaredScopeTest extends DeclaringFixture {
  private final Customer ada =
      alice.send(createNew(customer().setCreditLimit(usd(765)).putAttributes("tier", "secret")));

  @BeforeAll
  static void addRulesToCustomers() throws IOException {
    declare(
        """
        option (holdfast.v1.built_in) = {
          pattern: "customers/ID"
          totals: {name: "bought" of: "purchases" by: "customer" sum: "this.total"}
          totals: {name: "count" of: "purchases" by: "customer"}
          rules: {id: "WITHIN_LIMIT" expression: "totals.bought <= this.credit_limit"}
          rules: {id: "BY_TIER" expression: "totals.count < 2 || totals.count <= int(this.attributes.tier)"}
          rules: {
            id: "LIMIT_BY_RISK"
            expression: "creating || this.credit_limit == old.credit_limit || 'risk' in roles"
          }
        };
        """);
  }

  private static Order buy(Order.Builder order) {
    return OrderApi.DECLARED.send(instances.eve("--scope=write:purchases"), createNew(order));
  }

  @Test
  void aBrokenTotalTellsNoValueOfItsOwner() {
    Money euros = usd(1).toBuilder().setCurrencyCode("EUR").build();
    Refused tooMuch = refused(RULE_VIOLATED, () -> buy(orderOf(ada).setTotal(usd(9000))));
    Refused otherCurrency = refused(RULE_VIOLATED, () -> buy(orderOf(ada).setTotal(euros)));
    buy(orderOf(ada));
    Refused notANumber = refused(RULE_VIOLATED, () -> buy(orderOf(ada).setTotal(usd(1))));

    assertThat(tooMuch.sentence()).contains("WITHIN_LIMIT");
    assertThat(otherCurrency.sentence()).contains("two currencies");
    assertThat(notANumber.sentence()).contains("BY_TIER");
    assertThat(List.of(tooMuch, otherCurrency, notANumber))
        .map(
            refusal ->
                refusal
                    .status()
                    .toString()
                    .replace(ada.getName(), "")
                    .replaceAll("purchases/[-\\w]+", ""))
        .allSatisfy(text -> assertThat(text).doesNotContain("765", "USD", "secret"));
  }

  @Test
  void aRecordInUseDoesNotTellByWhich() {
    Order order = buy(orderOf(ada));

    Refused inUse =
        refused(RECORD_IN_USE, () -> instances.eve("--scope=write:customers").send(delete(ada)));

    assertThat(inUse.status().toString()).doesNotContain(order.getName());
  }

  @Test
  void aRuleSeesTheTokensRoles() {
    refused(RULE_VIOLATED, () -> instances.eve("--scope=admin --role=sales").send(raise(ada)));

    assertThat(instances.eve("--role=sales --role=risk").send(raise(ada)).getVersion())
        .isEqualTo(2);
  }
}
