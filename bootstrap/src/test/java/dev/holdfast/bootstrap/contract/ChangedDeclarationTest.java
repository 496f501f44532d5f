package dev.holdfast.bootstrap.contract;

import static dev.holdfast.bootstrap.contract.Crowd.atOnce;
import static dev.holdfast.bootstrap.contract.Crowd.meanwhile;
import static dev.holdfast.bootstrap.contract.Crowd.outcome;
import static dev.holdfast.bootstrap.contract.Crowd.soon;
import static dev.holdfast.bootstrap.contract.ExpectedError.INVALID_FIELD;
import static dev.holdfast.bootstrap.contract.ExpectedError.KEY_TAKEN;
import static dev.holdfast.bootstrap.contract.ExpectedError.RULE_VIOLATED;
import static dev.holdfast.bootstrap.contract.Refused.refused;
import static dev.holdfast.bootstrap.contract.Refused.wins;
import static dev.holdfast.bootstrap.contract.Requests.writes;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.Message;
import dev.holdfast.application.access.Scope;
import dev.holdfast.v1.ApplyKindsRequest;
import dev.holdfast.v1.ApplyKindsResponse;
import dev.holdfast.v1.BatchWriteRequest;
import dev.holdfast.v1.Decision;
import dev.holdfast.v1.KindServiceGrpc;
import dev.holdfast.v1.ListDecisionsRequest;
import dev.holdfast.v1.ListRecordsRequest;
import dev.holdfast.v1.ListRevisionsRequest;
import dev.holdfast.v1.VerifyResponse;
import dev.holdfast.v1.WriteResult;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntFunction;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.RepetitionInfo;
import org.junit.jupiter.api.Test;

/** Declarations change while two instances are written to. */
class ChangedDeclarationTest {
  /** A multiple of 1,000. {@code -Dcards=100000} makes a longer run. */
  private static final int CARDS = Integer.getInteger("cards", 3_000);

  private static final int WRITERS = 4;
  private static final String CARD =
      """
      message Card {
        option (holdfast.v1.kind) = {pattern: "cards/ID" %s};
        string name = 1;
        int64 version = 2;
        optional string number = 3 [(holdfast.v1.field).unique = %2$s];
        optional string branch = 4 [(holdfast.v1.field).indexed = %2$s];
        optional int32 balance = 5;
        %3$s
      }
      """;
  private static final SiteFile OLD = new SiteFile(CARD.formatted("", false, ""));
  private static final SiteFile NEW =
      new SiteFile(
          CARD.formatted(
              "rules: {id: 'IN_CREDIT' expression: 'this.balance >= 0'}",
              true,
              "optional string holder = 6;"));

  @AutoClose private final TwoInstances instances = new TwoInstances();
  private final OperatorStubs alice = instances.alice;
  private final OperatorStubs bob = instances.bob;
  private final AtomicInteger saves = new AtomicInteger();
  private volatile boolean answered;

  @BeforeEach
  void declare() {
    OLD.applyAt(instances.one);
  }

  @AfterEach
  void verifyFindsNothing() {
    assertThat(bob.verify()).flatMap(VerifyResponse::getFindingsList).isEmpty();
  }

  @Test
  void anIndexAUniqueKeyAndARuleHoldEverywhereFromTheAnswerOn() {
    createCards(CARDS);
    Future<List<Integer>> moved = meanwhile(() -> atOnce(WRITERS, this::moveCardsUntilAnswered));
    soon().until(() -> saves.get() > 20);

    try {
      NEW.applyAt(instances.one);
    } finally {
      answered = true;
    }

    List<Integer> movedByEach = outcome(moved);
    for (int writer = 0; writer < WRITERS; writer++) {
      int last = movedByEach.get(writer) - 1;
      assertThat(bob.where("cards", "branch", "writer " + writer + " page " + last / 100))
          .hasSize(last % 100 + 1);
    }
    String untouched = "number: '" + (CARDS - 1) + "'";
    refused(KEY_TAKEN, () -> bob.send(NEW.create("cards/copy", untouched)));
    bob.send(NEW.create("cards/new", "holder: 'Ada'"));
    var history = ListRevisionsRequest.newBuilder().setName("cards/0").build();
    assertThat(bob.history().listRevisions(history).getRevisionsList())
        .map(revision -> NEW.unpack(revision.getRecord()))
        .contains(NEW.message("cards/0", 1, "number: '0'"));
  }

  @RepeatedTest(3)
  void eitherANewUniqueKeyIsAcceptedOrADuplicateIs(RepetitionInfo round) {
    createCards(1000);
    Future<Boolean> applied =
        meanwhile(() -> wins(() -> NEW.applyAt(instances.one), INVALID_FIELD));
    for (int call = 0; call < 30 * (round.getCurrentRepetition() - 1); call++) {
      bob.get("cards/0");
    }

    boolean duplicated = wins(() -> bob.send(OLD.create("cards/0a", "number: '999'")), KEY_TAKEN);

    assertThat(outcome(applied)).isEqualTo(!duplicated);
  }

  @Test
  void aPageTokenHoldsWhateverTheOrderOfTheFilters() {
    String holder = "optional string holder = 6 [(holdfast.v1.field).indexed = true];";
    SiteFile indexed = new SiteFile(CARD.formatted("", true, holder));
    indexed.applyAt(instances.one);
    List.of("cards/1", "cards/2")
        .forEach(card -> bob.send(indexed.create(card, "branch: 'b' holder: 'h'")));
    var list = ListRecordsRequest.newBuilder().setCollection("cards").setPageSize(1);
    list.putWhere("branch", "b").putWhere("holder", "h");

    list.setPageToken(alice.records().listRecords(list.build()).getNextPageToken());
    list.clearWhere().putWhere("holder", "h").putWhere("branch", "b");

    assertThat(bob.records().listRecords(list.build()).getRecordsList())
        .map(card -> indexed.field(card, "name"))
        .containsExactly("cards/2");
  }

  @Test
  void aResentDeclarationWaitsForSavesByAnOlderOne() throws SQLException {
    KindServiceGrpc.KindServiceBlockingStub kinds =
        new OperatorStubs(instances.two.client("root", Scope.ADMIN)).kinds();
    ApplyKindsRequest request = NEW.request().setRequestId("once").build();
    ApplyKindsResponse first = kinds.applyKinds(request);
    String older =
        "SELECT pg_advisory_xact_lock_shared(hashtext('holdfast declarations'), hashint8(1))";
    String waiting =
        "SELECT 1 FROM pg_stat_activity WHERE wait_event = 'advisory' AND datname = current_database()";

    Future<ApplyKindsResponse> again;
    try (Connection unused = instances.leaveOpen(older)) {
      again = meanwhile(() -> kinds.applyKinds(request));
      soon().until(() -> !instances.sql(waiting).isEmpty());
    }

    assertThat(outcome(again).getKinds().getVersion()).isEqualTo(first.getKinds().getVersion());
  }

  @Test
  void aRefusalStaysReadableAfterItsKindIsWithdrawn() {
    NEW.applyAt(instances.one);
    refused(RULE_VIOLATED, () -> bob.send(NEW.create("cards/1", "balance: -1")));

    new SiteFile("").applyAt(instances.two);

    assertThat(alice.send(ListDecisionsRequest.newBuilder()).getDecisionsList())
        .extracting(Decision::getName)
        .containsExactly("cards/1");
  }

  /** Overdraws cards, which the new rule forbids, and returns how many it moved to its branches. */
  private int moveCardsUntilAnswered(int writer) {
    OperatorStubs caller = writer % 2 == 0 ? alice : bob;
    int own = CARDS / WRITERS - 1;
    for (int moved = 0; ; moved++) {
      boolean afterTheAnswer = answered;
      String card = "cards/" + (moved % own * WRITERS + writer);
      long version = (long) OLD.field(caller.get(card), "version");
      caller.send(
          OLD.update(card, version, "branch: 'writer %d page %d'".formatted(writer, moved / 100)));
      var overdraft = OLD.update(card, version + 1, "balance: " + (-1 - moved));
      boolean overdrawn = wins(() -> caller.send(overdraft), RULE_VIOLATED);
      saves.incrementAndGet();
      if (afterTheAnswer) {
        assertThat(overdrawn).as("saved by the old declaration").isFalse();
        return moved + 1;
      }
    }
  }

  private void createCards(int count) {
    for (int done = 0; done < count; done += 1000) {
      int first = done;
      IntFunction<Message.Builder> card =
          index -> OLD.create("cards/" + (first + index), "number: '" + (first + index) + "'");
      assertThat(alice.send(BatchWriteRequest.newBuilder().addAllWrites(writes(1000, card))))
          .noneMatch(WriteResult::hasStatus);
    }
  }
}
