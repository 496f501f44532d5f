package dev.holdfast.adapters.cli.demo;

import com.google.common.collect.Lists;
import com.google.common.util.concurrent.Uninterruptibles;
import com.google.type.Money;
import dev.holdfast.client.Amounts;
import dev.holdfast.client.BusyException;
import dev.holdfast.client.Hold;
import dev.holdfast.client.HoldfastClient;
import dev.holdfast.client.ReservedException;
import dev.holdfast.v1.Decision;
import dev.holdfast.v1.ListDecisionsRequest;
import dev.holdfast.v1.ListOrderNotesRequest;
import dev.holdfast.v1.Order;
import dev.holdfast.v1.OrderNote;
import dev.holdfast.v1.Verdict;
import dev.holdfast.v1.VerifyRequest;
import dev.holdfast.v1.VerifyResponse;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Future;

/** Two agents, one order: business code that mentions no lock, and what stands behind it. */
final class OrderStories {
  private static final Money AGREED = Amounts.of("597", "USD");

  private final Narrator narrator;
  private final DemoStage stage;
  private final HoldfastClient alice;
  private final HoldfastClient bob;

  OrderStories(Narrator narrator, DemoStage stage) {
    this.narrator = narrator;
    this.stage = stage;
    this.alice = stage.as("alice");
    this.bob = stage.as("bob");
  }

  void race() throws Exception {
    Order order = stage.newOrder("orders/42");
    for (int change = 1; change < 7; change++) {
      order = alice.save(order.toBuilder().setTotal(Amounts.of("50" + change, "USD")).build());
    }
    narrator.say(
        "Two agents both read orders/42 at version %s, and run the same code at once:",
        order.getVersion());
    narrator.say(
        "  client.run(work -> work.order(\"orders/42\").setTotal(Amounts.of(\"597\", \"USD\")));");
    CountDownLatch bothHaveRead = new CountDownLatch(2);
    Future<Boolean> first = stage.meanwhile(() -> setTotal("agent-a", bothHaveRead));
    Future<Boolean> second = stage.meanwhile(() -> setTotal("agent-b", bothHaveRead));
    narrator.check(first.get() && second.get(), "both agents to read before either saved");

    List<Decision> race =
        alice.list(ListDecisionsRequest.newBuilder().setName("orders/42").build()).stream()
            .filter(decision -> decision.getExpectedVersion() == 7)
            .toList();
    for (Decision decision : Lists.reverse(race)) {
      narrator.verdict(
          decision.getVerdict().name().replace("VERDICT_", ""),
          "%s expected version 7, met %s, and made %s.",
          decision.getOperator(),
          decision.getActualVersion(),
          decision.getNewVersion() == 0 ? "none" : "version " + decision.getNewVersion());
    }
    narrator.check(
        Lists.transform(race, Decision::getVerdict)
            .equals(List.of(Verdict.VERDICT_CONFLICT, Verdict.VERDICT_SAVED)),
        "one save and one conflict");
    Order end = alice.order("orders/42");
    narrator.check(end.getVersion() == 8 && end.getTotal().equals(AGREED), "version 8 at 597");
    narrator.say(
        "Exactly one reached version 8. The other's code ran again, found %s, and was done.",
        Amounts.format(end.getTotal()));
  }

  private boolean setTotal(String agent, CountDownLatch bothHaveRead) {
    return stage
        .as(agent)
        .call(
            work -> {
              work.order("orders/42").setTotal(AGREED);
              bothHaveRead.countDown();
              return Uninterruptibles.awaitUninterruptibly(bothHaveRead, DemoStage.PATIENCE);
            });
  }

  void note() {
    String name = stage.newOrder("orders/43").getName();
    narrator.say("Alice reserves %s to take the payment. Bob tries to change its total.", name);
    try (Hold hold = alice.reserve(name, "payment")) {
      ReservedException refusal =
          narrator.refused(ReservedException.class, () -> changeTotal(name));
      narrator.verdict(
          "LOCKED",
          "Held by %s: total and payment move together.",
          refusal.reservation().getHolder());
      narrator.say("Bob adds a note.");
      bob.run(work -> work.addNote(name, "Leave it with the neighbour."));
      OrderNote note =
          bob.list(ListOrderNotesRequest.newBuilder().setParent(name).build()).iterator().next();
      Order order = bob.order(name);
      narrator.check(
          order.getVersion() == hold.order().getVersion() && order.hasReservation(),
          "the order to be untouched");
      narrator.verdict(
          "SAVED",
          "\"%s\" The order is still Alice's, at version %s.",
          note.getText(),
          order.getVersion());
    }
  }

  void busy() throws SQLException {
    String name = stage.newOrder("orders/44").getName();
    narrator.say(
        "Somebody locks the row of %s in psql and goes to lunch. Bob tries to save.", name);
    try (Connection psql = stage.database();
        Statement sql = psql.createStatement()) {
      psql.setAutoCommit(false);
      sql.execute("select 1 from records where name = 'orders/44' for update");
      BusyException refusal = narrator.refused(BusyException.class, () -> changeTotal(name));
      narrator.verdict(
          "BUSY", "%s after a short wait: no conflict, and no hanging for ever.", refusal.reason());
      psql.rollback();
    }
    narrator.say("The lock goes, and Bob tries again.");
    changeTotal(name);
    Order order = bob.order(name);
    narrator.check(order.getVersion() == 2 && order.getTotal().equals(AGREED), "version 2 at 597");
    narrator.verdict(
        "SAVED", "Version %s: total %s.", order.getVersion(), Amounts.format(order.getTotal()));
  }

  void bypass() throws SQLException {
    String name = stage.newOrder("orders/45").getName();
    String discount =
        """
        update records set fields = (fields::jsonb || '{"total": "1.00 USD"}')::json
        where name = 'orders/45'""";
    try (Connection psql = stage.database();
        Statement sql = psql.createStatement()) {
      narrator.say("Somebody sets the total of %s to 1.00 USD with an UPDATE typed by hand.", name);
      SQLException refusal = narrator.refused(SQLException.class, () -> sql.execute(discount));
      narrator.verdict(
          "REFUSED", "%s", String.valueOf(refusal.getMessage()).lines().findFirst().orElse(""));
      narrator.check(findings().isEmpty(), "verify to find nothing so far");
      narrator.say(
          "As the table's owner, they turn its trigger off and try again. Then verify runs.");
      sql.execute("alter table records disable trigger user");
      sql.execute(discount);
      sql.execute("alter table records enable trigger user");
    }
    List<VerifyResponse.Finding> findings = findings();
    findings.forEach(
        found -> narrator.verdict("EXPOSED", "%s: %s", found.getName(), found.getDescription()));
    narrator.check(
        Lists.transform(findings, VerifyResponse.Finding::getName).equals(List.of(name)),
        "verify to name " + name + " alone");
  }

  private void changeTotal(String order) {
    bob.run(work -> work.order(order).setTotal(AGREED));
  }

  private List<VerifyResponse.Finding> findings() {
    List<VerifyResponse.Finding> findings = new ArrayList<>();
    alice
        .history()
        .verify(VerifyRequest.getDefaultInstance())
        .forEachRemaining(part -> findings.addAll(part.getFindingsList()));
    return findings;
  }
}
