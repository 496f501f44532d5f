package dev.holdfast.adapters.api.service;

import dev.holdfast.adapters.api.error.ApiError;
import dev.holdfast.application.access.Call;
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

  private synchronized void report(Verification.Progress progress, @Nullable Throwable failure) {
    if (failure != null) {
      stream.fail(failure);
      return;
    }
    VerifyResponse.Builder report = VerifyResponse.newBuilder();
    report
        .getProgressBuilder()
        .setRecordsChecked(progress.records())
        .setDecisionsChecked(progress.decisions())
        .setEstimatedTotal(progress.estimatedTotal())
        .setDone(progress.done());
    for (Finding finding : progress.findings()) {
      report
          .addFindingsBuilder()
          .setName(finding.name())
          .setVersion(finding.version())
          .setProblem(finding.problem().name())
          .setDescription(finding.description());
    }
    if (!stream.trySend(report.build())) {
      stream.fail(ApiError.overloaded());
    } else if (progress.done()) {
      stream.complete();
    } else {
      checking = false;
      proceed();
    }
  }
}
