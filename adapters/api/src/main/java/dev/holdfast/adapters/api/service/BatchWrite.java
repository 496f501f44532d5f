package dev.holdfast.adapters.api.service;

import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.Message;
import dev.holdfast.application.optimistic.OptimisticEditing;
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
final class BatchWrite {
  /** If every write is refused, the reply is about one full message. */
  private static final int MAX_WRITES = 1_000;

  private final GrpcCalls calls;
  private final GrpcCall call;
  private final BatchWriteRequest request;

  BatchWrite(GrpcCalls calls, GrpcCall call, BatchWriteRequest request) {
    this.calls = calls;
    this.call = call;
    this.request = request;
  }

  CompletableFuture<BatchWriteResponse> save(OptimisticEditing optimistic) {
    RequestValidator validator = new RequestValidator();
    var unused = WriteRequests.comment(request, validator);
    validator.require(
        request.getWritesCount() <= MAX_WRITES,
        "writes",
        "must have at most " + MAX_WRITES + " items");
    validator.check();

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
    List<CompletableFuture<Outcome>> outcomes = optimistic.saveEach(units, call);
    CompletableFuture<?>[] answered = new CompletableFuture<?>[units.size()];
    Arrays.setAll(
        answered,
        index ->
            outcomes
                .get(index)
                .thenApply(BatchWrite::result)
                .exceptionally(failure -> failed(units.get(index), failure))
                .thenAccept(result -> results[places.get(index)] = result));
    return CompletableFuture.allOf(answered)
        .thenApply(all -> BatchWriteResponse.newBuilder().addAllResults(List.of(results)).build());
  }

  private UnitOfWork unit(dev.holdfast.v1.Write write) {
    FieldDescriptor choice = CommitRequests.choice(write).orElse(null);
    RequestValidator validator = new RequestValidator();
    validator.require(choice != null, "request", CommitRequests.NO_REQUEST);
    validator.check();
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
        .setStatus(calls.translate(failure, unit.origin().requestId() != null).status())
        .build();
  }
}
