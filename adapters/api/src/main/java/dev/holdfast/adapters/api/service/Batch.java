package dev.holdfast.adapters.api.service;

import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.Message;
import dev.holdfast.application.optimistic.Editor;
import dev.holdfast.domain.decision.Outcome;
import dev.holdfast.domain.journal.Verdict;
import dev.holdfast.domain.write.UnitOfWork;
import dev.holdfast.v1.BatchWriteRequest;
import dev.holdfast.v1.BatchWriteResponse;
import dev.holdfast.v1.WriteResult;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** A BatchWrite: each write is read, decided and answered on its own. */
final class Batch {
  /** If every write is refused, the reply is about one full message. */
  private static final int MAX_WRITES = 1_000;

  private final Exchanges exchanges;
  private final Exchange call;
  private final BatchWriteRequest request;

  Batch(Exchanges exchanges, Exchange call, BatchWriteRequest request) {
    this.exchanges = exchanges;
    this.call = call;
    this.request = request;
  }

  CompletableFuture<BatchWriteResponse> save(Editor editor) {
    Form form = new Form();
    var unused = WriteRequests.comment(request, form);
    form.require(
        request.getWritesCount() <= MAX_WRITES,
        "writes",
        "must have at most " + MAX_WRITES + " items");
    form.check();

    WriteResult[] results = new WriteResult[request.getWritesCount()];
    List<UnitOfWork> units = new ArrayList<>();
    List<Integer> places = new ArrayList<>();
    for (int place = 0; place < results.length; place++) {
      try {
        units.add(unit(request.getWrites(place)));
        places.add(place);
      } catch (ApiError invalid) {
        results[place] =
            WriteResult.newBuilder()
                .setVerdict(Replies.VERDICTS.message(Verdict.REJECTED))
                .setStatus(invalid.status())
                .build();
      }
    }
    List<CompletableFuture<Outcome>> outcomes = editor.saveEach(units, call);
    CompletableFuture<?>[] answered = new CompletableFuture<?>[units.size()];
    Arrays.setAll(
        answered,
        index ->
            outcomes
                .get(index)
                .thenApply(Batch::result)
                .exceptionally(failure -> failed(units.get(index), failure))
                .thenAccept(result -> results[places.get(index)] = result));
    return CompletableFuture.allOf(answered)
        .thenApply(all -> BatchWriteResponse.newBuilder().addAllResults(List.of(results)).build());
  }

  private UnitOfWork unit(dev.holdfast.v1.Write write) {
    FieldDescriptor choice = CommitRequests.choice(write).orElse(null);
    Form form = new Form();
    form.require(choice != null, "request", CommitRequests.NO_REQUEST);
    form.check();
    return RecordMethods.unit(
        call, (Message) write.getField(choice), request.getComment(), request.getValidateOnly());
  }

  private static WriteResult result(Outcome outcome) {
    return outcome instanceof Outcome.Refused refused
        ? Replies.result(refused.first())
        : Replies.result(((Outcome.Accepted) outcome).first());
  }

  /** An outage is no verdict. */
  private WriteResult failed(UnitOfWork unit, Throwable failure) {
    return WriteResult.newBuilder()
        .setName(unit.writes().get(0).name().value())
        .setStatus(exchanges.translate(failure, unit.origin().requestId() != null).status())
        .build();
  }
}
