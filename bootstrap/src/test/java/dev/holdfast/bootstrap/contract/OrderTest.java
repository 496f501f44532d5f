package dev.holdfast.bootstrap.contract;

import static dev.holdfast.bootstrap.contract.Crowd.atOnce;
import static dev.holdfast.bootstrap.contract.ExpectedError.RECORD_DELETED;
import static dev.holdfast.bootstrap.contract.ExpectedError.RECORD_NOT_FOUND;
import static dev.holdfast.bootstrap.contract.ExpectedError.RULE_VIOLATED;
import static dev.holdfast.bootstrap.contract.ExpectedError.VERSION_CONFLICT;
import static dev.holdfast.bootstrap.contract.Refused.invalid;
import static dev.holdfast.bootstrap.contract.Refused.refused;
import static dev.holdfast.bootstrap.contract.Refused.wins;
import static dev.holdfast.bootstrap.contract.Requests.commit;
import static dev.holdfast.bootstrap.contract.Requests.createNew;
import static dev.holdfast.bootstrap.contract.Requests.delete;
import static dev.holdfast.bootstrap.contract.Requests.edit;
import static dev.holdfast.bootstrap.contract.Requests.newId;
import static dev.holdfast.bootstrap.contract.Requests.orderOf;
import static dev.holdfast.bootstrap.contract.Requests.restore;
import static dev.holdfast.bootstrap.contract.Requests.update;
import static dev.holdfast.bootstrap.contract.Requests.usd;
import static dev.holdfast.v1.PaymentStatus.PAYMENT_STATUS_AUTHORIZED;
import static dev.holdfast.v1.PaymentStatus.PAYMENT_STATUS_CANCELLED;
import static dev.holdfast.v1.PaymentStatus.PAYMENT_STATUS_PAID;
import static dev.holdfast.v1.PaymentStatus.PAYMENT_STATUS_PENDING;
import static dev.holdfast.v1.PaymentStatus.PAYMENT_STATUS_REFUNDED;
import static dev.holdfast.v1.Verdict.VERDICT_MERGED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import com.google.common.collect.Sets;
import com.google.rpc.PreconditionFailure;
import com.google.rpc.ResourceInfo;
import dev.holdfast.v1.Conflict;
import dev.holdfast.v1.Customer;
import dev.holdfast.v1.Order;
import dev.holdfast.v1.PaymentStatus;
import dev.holdfast.v1.UpdateOrderRequest;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** The rules of orders and their merges, which are the same whether built in or declared. */
@ParameterizedClass
@EnumSource(OrderApi.class)
class OrderTest extends DeclaringFixture {
  @Parameter OrderApi api;

  private final Customer ada = alice.newCustomer();

  private static final Map<PaymentStatus, Set<PaymentStatus>> MAY_BECOME =
      Map.of(
          PAYMENT_STATUS_PENDING,
              Set.of(PAYMENT_STATUS_AUTHORIZED, PAYMENT_STATUS_PAID, PAYMENT_STATUS_CANCELLED),
          PAYMENT_STATUS_AUTHORIZED,
              Set.of(PAYMENT_STATUS_PENDING, PAYMENT_STATUS_PAID, PAYMENT_STATUS_CANCELLED),
          PAYMENT_STATUS_PAID, Set.of(PAYMENT_STATUS_REFUNDED),
          PAYMENT_STATUS_REFUNDED, Set.of(),
          PAYMENT_STATUS_CANCELLED, Set.of());

  private Order create(Order.Builder order) {
    return api.send(alice, createNew(order));
  }

  private Order create(PaymentStatus status) {
    return create(orderOf(ada).setPaymentStatus(status));
  }

  @Test
  void anOrderComesBackAsItWasSentAndSavingItWholeChangesNothing() {
    for (PaymentStatus status : MAY_BECOME.keySet()) {
      Order order = create(status);

      assertThat(order)
          .isEqualTo(
              orderOf(ada)
                  .setPaymentStatus(status)
                  .setName(order.getName())
                  .setVersion(1)
                  .setUpdatedBy("alice")
                  .setCreateTime(order.getCreateTime())
                  .setUpdateTime(order.getCreateTime())
                  .build());
      assertThat(api.reread(bob, order)).isEqualTo(order);
      assertThat(api.send(bob, update(order.toBuilder(), "*"))).isEqualTo(order);
    }
  }

  @Test
  void anUnknownStatusAndANegativeTotalAreInvalid() {
    invalid(() -> create(orderOf(ada).setPaymentStatusValue(99)), api.path("payment_status"));
    invalid(() -> create(orderOf(ada).setTotal(usd(-1))), api.path("total"));
  }

  @Test
  void anOrderIsForACustomerWhoExists() {
    String nobody = "customers/" + newId();
    alice.send(delete(ada));

    Refused unknown = refused(RECORD_NOT_FOUND, () -> create(orderOf(ada).setCustomer(nobody)));

    assertThat(unknown.detail(ResourceInfo.class).getResourceName()).isEqualTo(nobody);
    refused(RECORD_DELETED, () -> create(orderOf(ada)));
    invalid(() -> create(orderOf(ada).clearCustomer()), api.path("customer"));
    invalid(() -> create(orderOf(ada).setCustomer("orders/1")), api.path("customer"));
  }

  @Test
  void anOrderStaysItsCustomersAndAPaidTotalCannotBeCleared() {
    Order paid = create(PAYMENT_STATUS_PAID);

    assertBreaks("CUSTOMER_FIXED", update(edit(paid).setCustomer(alice.newCustomer().getName())));
    assertBreaks("TOTAL_FIXED", update(edit(paid), "total"));
  }

  static Set<List<PaymentStatus>> statusPairs() {
    Set<PaymentStatus> statuses = new TreeSet<>(MAY_BECOME.keySet());
    return Sets.cartesianProduct(statuses, statuses);
  }

  @ParameterizedTest
  @MethodSource("statusPairs")
  void aStatusMovesOnlyAlongItsArrowsAndATotalOnlyNextToPending(List<PaymentStatus> pair) {
    PaymentStatus from = pair.get(0);
    PaymentStatus to = pair.get(1);
    var plain = update(edit(create(from)).setPaymentStatus(to));
    var repriced = update(edit(create(from)).setPaymentStatus(to).setTotal(usd(597)));

    if (from != to && !MAY_BECOME.get(from).contains(to)) {
      assertBreaks("PAYMENT_TRANSITION", plain);
      assertBreaks("PAYMENT_TRANSITION", repriced);
      return;
    }
    assertThat(api.send(bob, plain).getPaymentStatus()).isEqualTo(to);
    if (pair.contains(PAYMENT_STATUS_PENDING)) {
      assertThat(api.send(bob, repriced).getTotal()).isEqualTo(usd(597));
    } else {
      assertBreaks("TOTAL_FIXED", repriced);
    }
  }

  private void assertBreaks(String rule, UpdateOrderRequest.Builder request) {
    Order before = api.reread(alice, request.getOrder());

    Refused refusal = refused(RULE_VIOLATED, () -> api.send(bob, request));

    assertThat(refusal.detail(PreconditionFailure.class).getViolationsList())
        .extracting(
            PreconditionFailure.Violation::getType, PreconditionFailure.Violation::getSubject)
        .containsExactly(tuple(rule, before.getName()));
    assertThat(api.reread(alice, before)).isEqualTo(before);
  }

  @Test
  void aCommitIsJudgedByItsNetChange() {
    Order paid = create(PAYMENT_STATUS_PAID);
    var reopen = api.request(update(edit(paid).setPaymentStatus(PAYMENT_STATUS_PENDING)));
    var refund = api.request(update(edit(paid).setPaymentStatus(PAYMENT_STATUS_REFUNDED)));

    refused(RULE_VIOLATED, () -> bob.send(commit(refund, reopen)));
    bob.send(commit(reopen, refund));

    assertThat(api.reread(alice, paid))
        .extracting(Order::getVersion, Order::getPaymentStatus)
        .containsExactly(2L, PAYMENT_STATUS_REFUNDED);
  }

  @Test
  void aRestoreCannotUndoAPayment() {
    Order order = create(orderOf(ada));
    api.send(bob, update(edit(order).setPaymentStatus(PAYMENT_STATUS_PAID)));

    refused(RULE_VIOLATED, () -> sue.send(restore(order.getName(), 2, 1)));
  }

  @Test
  void ofTwoAgentsWhoReadOneVersionExactlyOneReachesTheNext() {
    Order order = create(orderOf(ada));
    var reprice = update(edit(order).setTotal(usd(597))).build();

    List<Boolean> saved =
        atOnce(
            2,
            agent ->
                wins(
                    () -> api.send(agent == 0 ? alice : bob, reprice.toBuilder()),
                    VERSION_CONFLICT));

    assertThat(saved).containsExactlyInAnyOrder(true, false);
    assertThat(api.reread(alice, order).getVersion()).isEqualTo(2);
  }

  @Test
  void aPaymentDoesNotMergeWithATotalThatItsAuthorNeverSawAndIsToldWhy() {
    Order order = create(orderOf(ada));
    Order repriced = api.send(alice, update(edit(order).setTotal(usd(597))));
    var pay = update(edit(order).setPaymentStatus(PAYMENT_STATUS_PAID)).setMerge(true);

    assertThat(refused(VERSION_CONFLICT, () -> api.send(bob, pay)).conflict())
        .isEqualTo(
            Conflict.newBuilder()
                .setName(order.getName())
                .setExpectedVersion(1)
                .setActualVersion(2)
                .setCurrent(api.wrap(repriced))
                .addFields(
                    Conflict.Field.newBuilder()
                        .setPath("total")
                        .setBase("500.00 USD")
                        .setTheirs("597.00 USD")
                        .setYours("500.00 USD")
                        .setChangedBy("alice")
                        .setChangeTime(repriced.getUpdateTime()))
                .build());
  }

  @Test
  void aWholeStaleOrderMergesWithoutUndoingThePayment() {
    Order order = create(orderOf(ada));
    Order paid = api.send(alice, update(edit(order).setPaymentStatus(PAYMENT_STATUS_PAID)));
    var stale = update(order.toBuilder(), "*");

    assertThat(refused(VERSION_CONFLICT, () -> api.send(bob, stale)).conflict().getMergeable())
        .isTrue();
    assertThat(api.send(bob, stale.setMerge(true))).isEqualTo(paid);
  }

  @Test
  void anEditMergesPastChangesThatCancelOut() {
    Order order = create(orderOf(ada));
    Order authorized =
        api.send(alice, update(edit(order).setPaymentStatus(PAYMENT_STATUS_AUTHORIZED)));
    api.send(alice, update(edit(authorized).setPaymentStatus(PAYMENT_STATUS_PENDING)));

    Order merged = api.send(bob, update(edit(order).setTotal(usd(597))).setMerge(true));

    assertThat(merged).extracting(Order::getVersion, Order::getTotal).containsExactly(4L, usd(597));
    assertThat(bob.verdicts(order.getName())).endsWith(VERDICT_MERGED);
  }
}
