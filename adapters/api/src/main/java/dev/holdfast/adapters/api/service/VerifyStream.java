package dev.holdfast.adapters.api.service;

import dev.holdfast.application.port.Call;
import dev.holdfast.application.verify.Verification;
import dev.holdfast.domain.journal.audit.Finding;
import dev.holdfast.v1.VerifyResponse;
import org.jspecify.annotations.Nullable;

/** A Verify call. It checks a page whenever the caller has room for the report on it. */
final class VerifyStream {
  private final Verification verification;
  private final ReplyStream<VerifyResponse> stream;
  private boolean checking;

  VerifyStream(Verification verification, ReplyStream<VerifyResponse> stream) {
    this.verification = verification;
    this.stream = stream;
  }

  void start(Call call) {
    call.whenTokenEnds(stream::fail);
    stream.whenReadyAgain(this::proceed);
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
      stream.fail(failure);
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
    if (!stream.trySend(report.build())) {
      stream.fail(ApiError.overloaded());
    } else if (step.done()) {
      stream.complete();
    } else {
      checking = false;
      proceed();
    }
  }
}
