package dev.holdfast.adapters.grpc;

import dev.holdfast.application.history.Verification;
import dev.holdfast.domain.audit.Finding;
import dev.holdfast.v1.VerifyResponse;
import io.grpc.stub.ServerCallStreamObserver;
import org.jspecify.annotations.Nullable;

/** A Verify call. It checks a page whenever the caller has room for the report on it. */
final class VerifyStream {
  private final Exchanges exchanges;
  private final Verification verification;
  private final ServerCallStreamObserver<VerifyResponse> stream;

  /** Stays true once the call has ended. */
  private boolean checking;

  VerifyStream(
      Exchanges exchanges,
      Verification verification,
      ServerCallStreamObserver<VerifyResponse> stream) {
    this.exchanges = exchanges;
    this.verification = verification;
    this.stream = stream;
  }

  void start() {
    // With a handler set, a report sent after a hang-up is dropped instead of throwing.
    stream.setOnCancelHandler(() -> {});
    stream.setOnReadyHandler(this::proceed);
    proceed();
  }

  private synchronized void proceed() {
    if (!checking && stream.isReady()) {
      checking = true;
      var unused = verification.next().whenComplete(this::report);
    }
  }

  private synchronized void report(Verification.Step step, @Nullable Throwable failure) {
    if (failure != null) {
      stream.onError(exchanges.translate(failure, true).toGrpc());
      return;
    }
    VerifyResponse.Builder report = VerifyResponse.newBuilder();
    report
        .getProgressBuilder()
        .setRecordsChecked(step.records())
        .setDecisionsChecked(step.decisions())
        .setEstimatedTotal(step.estimatedTotal())
        .setDone(step.done());
    for (Finding finding : step.findings()) {
      report
          .addFindingsBuilder()
          .setName(finding.name())
          .setVersion(finding.version())
          .setProblem(finding.problem().name())
          .setDescription(finding.description());
    }
    stream.onNext(report.build());
    if (step.done()) {
      stream.onCompleted();
    } else {
      checking = false;
      proceed();
    }
  }
}
