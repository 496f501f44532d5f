package dev.holdfast.bootstrap.contract;

import static dev.holdfast.bootstrap.contract.ExpectedError.RECORD_NOT_FOUND;
import static dev.holdfast.bootstrap.contract.ExpectedError.VERSION_CONFLICT;
import static dev.holdfast.bootstrap.contract.Refused.invalid;
import static dev.holdfast.bootstrap.contract.Refused.refused;
import static dev.holdfast.bootstrap.contract.Requests.batch;
import static dev.holdfast.bootstrap.contract.Requests.delete;
import static dev.holdfast.bootstrap.contract.Requests.edit;
import static dev.holdfast.bootstrap.contract.Requests.fullAttributes;
import static dev.holdfast.bootstrap.contract.Requests.raise;
import static dev.holdfast.bootstrap.contract.Requests.update;
import static dev.holdfast.bootstrap.contract.Requests.widest;
import static dev.holdfast.bootstrap.contract.Requests.writes;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import com.google.common.collect.Iterables;
import com.google.protobuf.Timestamp;
import dev.holdfast.v1.Customer;
import dev.holdfast.v1.GetRevisionRequest;
import dev.holdfast.v1.ListRevisionsRequest;
import dev.holdfast.v1.Revision;
import java.util.List;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;

class RevisionTest extends EndToEndFixture {
  private final Customer ada = alice.newCustomer();

  private Revision revision(UnaryOperator<GetRevisionRequest.Builder> point) {
    return bob.history()
        .getRevision(point.apply(GetRevisionRequest.newBuilder().setName(ada.getName())).build());
  }

  @Test
  void revisionsListNewestFirstWithWhoChangedWhatAndWhy() {
    Customer raised = bob.send(raise(ada).setComment("good year"));
    refused(VERSION_CONFLICT, () -> alice.send(raise(ada)));
    Customer deleted = alice.send(delete(raised));
    var request = ListRevisionsRequest.newBuilder().setName(ada.getName()).setPageSize(2);

    var first = bob.history().listRevisions(request.build());
    var last = bob.history().listRevisions(request.setPageToken(first.getNextPageToken()).build());

    assertThat(Iterables.concat(first.getRevisionsList(), last.getRevisionsList()))
        .extracting(
            revision -> revision.getRecord().getCustomer(),
            Revision::getOperator,
            Revision::getComment,
            revision -> List.copyOf(revision.getChangedPathsList()))
        .containsExactly(
            tuple(deleted, "alice", "", List.of()),
            tuple(raised, "bob", "good year", List.of("credit_limit")),
            tuple(
                ada,
                "alice",
                "",
                List.of("attributes.city", "credit_limit", "display_name", "email")));
    assertThat(last.getNextPageToken()).isEmpty();
  }

  @Test
  void aPageOfTheLargestRevisionsEndsEarlyToFitInAMessage() {
    var whole = edit(ada).setDisplayName("Ada");
    for (int half = 0; half < 2; half++) {
      long seen = alice.reread(ada).getVersion();
      alice.send(
          batch()
              .addAllWrites(
                  writes(
                      80,
                      n ->
                          update(
                                  whole
                                      .setVersion(seen + n)
                                      .putAllAttributes(fullAttributes(n % 2 == 0 ? 'a' : 'b')),
                                  "*")
                              .setComment(widest(2000)))));
    }
    var request = ListRevisionsRequest.newBuilder().setName(ada.getName()).setPageSize(1000);

    var first = bob.history().listRevisions(request.build());
    var rest = bob.history().listRevisions(request.setPageToken(first.getNextPageToken()).build());

    assertThat(first.getRevisionsCount()).isLessThan(161);
    assertThat(first.getRevisionsCount() + rest.getRevisionsCount()).isEqualTo(161);
  }

  @Test
  void aRevisionIsAskedForByAVersionOrByATime() {
    Customer second = bob.send(raise(ada));

    assertThat(revision(at -> at.setVersion(2)).getRecord().getCustomer()).isEqualTo(second);
    assertThat(revision(at -> at.setTime(ada.getUpdateTime())).getRecord().getCustomer())
        .isEqualTo(ada);
    refused(RECORD_NOT_FOUND, () -> revision(at -> at.setVersion(3)));
    invalid(() -> revision(at -> at), "version");
    invalid(
        () -> revision(at -> at.setTime(Timestamp.newBuilder().setSeconds(Long.MAX_VALUE))),
        "time");
  }
}
