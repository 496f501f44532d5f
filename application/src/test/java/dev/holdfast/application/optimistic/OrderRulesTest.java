package dev.holdfast.application.optimistic;

import static dev.holdfast.application.Outcomes.answerOf;
import static dev.holdfast.application.Outcomes.notFound;
import static dev.holdfast.application.Outcomes.refused;
import static dev.holdfast.application.Writes.delete;
import static dev.holdfast.application.Writes.newNote;
import static dev.holdfast.application.Writes.newOrder;
import static dev.holdfast.application.Writes.update;
import static dev.holdfast.domain.journal.RefusalReason.RECORD_DELETED;
import static dev.holdfast.domain.journal.RefusalReason.RECORD_NOT_FOUND;
import static org.assertj.core.api.Assertions.assertThat;

import dev.holdfast.application.TestCall;
import dev.holdfast.application.UseCaseFixture;
import dev.holdfast.application.port.Page;
import dev.holdfast.application.port.ReadPort;
import dev.holdfast.domain.kind.SearchKeys;
import dev.holdfast.domain.record.RecordName;
import dev.holdfast.domain.record.Revision;
import dev.holdfast.domain.state.RecordView;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class OrderRulesTest extends UseCaseFixture {
  @Test
  void anOrderOutlivesItsCustomer() {
    Revision order = alice.save(newOrder(1, ada.name()));
    alice.save(delete(ada));

    assertThat(bob.save(update(order, "total", "597.00 USD")).version().number()).isEqualTo(2);
  }

  @Test
  void aNoteNeedsAnOrderThatExists() {
    Revision deleted = alice.save(delete(alice.save(newOrder(1, ada.name()))));

    refused(RECORD_DELETED, () -> alice.save(newNote("n", deleted.name())));
    refused(RECORD_NOT_FOUND, () -> alice.save(newNote("n", new RecordName("orders/2"))));
  }

  @Test
  void notesWithGeneratedIdsListInTheOrderWritten() {
    RecordName order = alice.save(newOrder(1, ada.name())).name();

    List<Revision> written =
        IntStream.range(0, 5)
            .mapToObj(n -> alice.withRequestId("note " + n).save(newNote("", order)))
            .toList();

    assertThat(notesOf("orders/1")).isEqualTo(written);
  }

  @Test
  void anOrderWithoutNotesIsToldFromOneThatNeverWas() {
    alice.save(newOrder(1, ada.name()));

    assertThat(notesOf("orders/1")).isEmpty();
    notFound(() -> notesOf("orders/2"));
  }

  private List<Revision> notesOf(String order) {
    var notes = new ReadPort.RecordQuery(order + "/notes/", SearchKeys.NONE, false);
    return answerOf(
            useCases.records.list(new TestCall().toRead(), notes, new Page.Request(0, null)))
        .items()
        .stream()
        .map(RecordView::revision)
        .toList();
  }
}
