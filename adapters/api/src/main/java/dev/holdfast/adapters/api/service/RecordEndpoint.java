package dev.holdfast.adapters.api.service;

import dev.holdfast.adapters.api.token.Scope;
import dev.holdfast.application.optimistic.OptimisticEditing;
import dev.holdfast.application.query.RecordQueries;
import dev.holdfast.domain.decision.Outcome;
import dev.holdfast.domain.decision.Result;
import dev.holdfast.domain.record.RecordName;
import dev.holdfast.domain.state.RecordView;
import dev.holdfast.domain.write.UnitOfWork;
import dev.holdfast.v1.BatchGetRecordsRequest;
import dev.holdfast.v1.BatchGetRecordsResponse;
import dev.holdfast.v1.BatchWriteRequest;
import dev.holdfast.v1.BatchWriteResponse;
import dev.holdfast.v1.CommitRequest;
import dev.holdfast.v1.CommitResponse;
import dev.holdfast.v1.Record;
import dev.holdfast.v1.RecordServiceGrpc;
import dev.holdfast.v1.RestoreRequest;
import io.grpc.stub.StreamObserver;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** RecordService: reads and writes that span records of any kind. */
final class RecordEndpoint extends RecordServiceGrpc.RecordServiceImplBase {
  /** So many of the largest customers fit in a message. The longest notes need fewer. */
  private static final int MAX_NAMES = 200;

  private final GrpcCalls calls;
  private final RecordMethods methods;
  private final OptimisticEditing optimistic;
  private final RecordQueries reader;

  RecordEndpoint(
      GrpcCalls calls, RecordMethods methods, OptimisticEditing optimistic, RecordQueries reader) {
    this.calls = calls;
    this.methods = methods;
    this.optimistic = optimistic;
    this.reader = reader;
  }

  @Override
  public void batchGetRecords(
      BatchGetRecordsRequest request, StreamObserver<BatchGetRecordsResponse> reply) {
    calls.unary(
        Scope.READ,
        request,
        reply,
        call -> {
          RequestValidator validator = new RequestValidator();
          var asked =
              validator.each("names", request.getNamesList(), MAX_NAMES, validator::anyName);
          validator.check();
          List<RecordName> names = asked.get();
          return reader.findAll(Set.copyOf(names), call).thenApply(found -> inOrder(names, found));
        });
  }

  private static BatchGetRecordsResponse inOrder(
      List<RecordName> names, Map<RecordName, RecordView> found) {
    BatchGetRecordsResponse.Builder response = BatchGetRecordsResponse.newBuilder();
    for (RecordName name : names) {
      RecordView record = found.get(name);
      if (record == null || record.revision().deleted()) {
        response.addMissing(name.value());
      } else {
        response.addRecords(Replies.record(record));
      }
    }
    BatchGetRecordsResponse reply = response.build();
    RequestValidator validator = new RequestValidator();
    validator.require(
        reply.getSerializedSize() <= Endpoints.MAX_MESSAGE_BYTES,
        "names",
        "must be fewer: their records take more than the 4 MiB of a message");
    validator.check();
    return reply;
  }

  @Override
  public void restore(RestoreRequest request, StreamObserver<Record> reply) {
    methods.write(Scope.SUPERVISE, request, Replies::record, reply);
  }

  @Override
  public void commit(CommitRequest request, StreamObserver<CommitResponse> reply) {
    calls.unary(
        Scope.WRITE,
        request,
        reply,
        call -> {
          UnitOfWork unit = CommitRequests.unit(call, request);
          call.changesAs(unit.origin());
          return optimistic
              .save(unit, call)
              .thenApply(
                  outcome -> {
                    if (outcome instanceof Outcome.Refused refused) {
                      throw RefusalErrors.ofCommit(refused, request.getWritesCount());
                    }
                    CommitResponse.Builder response = CommitResponse.newBuilder();
                    for (Result result : ((Outcome.Accepted) outcome).results()) {
                      response.addResults(Replies.result(result));
                    }
                    return response.build();
                  });
        });
  }

  @Override
  public void batchWrite(BatchWriteRequest request, StreamObserver<BatchWriteResponse> reply) {
    calls.unary(
        Scope.WRITE, request, reply, call -> new BatchWrite(calls, call, request).save(optimistic));
  }
}
