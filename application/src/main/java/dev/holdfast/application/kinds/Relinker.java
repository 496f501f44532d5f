package dev.holdfast.application.kinds;

import dev.holdfast.application.access.Call;
import dev.holdfast.application.commit.Committer;
import dev.holdfast.application.port.InvalidDeclarationException;
import dev.holdfast.application.port.InvalidDeclarationException.Problem;
import dev.holdfast.application.port.Page;
import dev.holdfast.application.port.SurveyPort;
import dev.holdfast.domain.decision.Outcome;
import dev.holdfast.domain.decision.Refusal;
import dev.holdfast.domain.decision.RefusalDetail;
import dev.holdfast.domain.journal.RefusalReason;
import dev.holdfast.domain.record.RecordName;
import dev.holdfast.domain.write.Origin;
import dev.holdfast.domain.write.Relink;
import dev.holdfast.domain.write.UnitOfWork;
import dev.holdfast.domain.write.Write;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** Gives every record of a kind the keys and shares that the catalog now asks for. */
record Relinker(SurveyPort stored, Committer committer) {
  private static final Origin ORIGIN = Origin.job("apply-kinds");

  /** Small, so that a save never waits long behind it. */
  private static final int PAGE = 100;

  /** Each try has waited two seconds for the row's lock. */
  private static final int MAX_TRIES = 15;

  void relinkAll(String pattern) {
    String after = null;
    do {
      Page<RecordName> page = stored.names(pattern, new Page.Request(PAGE, after));
      List<RecordName> left = page.items();
      for (int tries = 0; !left.isEmpty(); tries++) {
        if (tries == MAX_TRIES) {
          throw new DeclarationRefusedException(RefusalReason.RECORD_BUSY);
        }
        left = relink(left);
      }
      after = page.next();
    } while (after != null);
  }

  /** Returns those that were busy. */
  private List<RecordName> relink(List<RecordName> names) {
    List<RecordName> busy = new ArrayList<>();
    List<UnitOfWork> units =
        names.stream().map(name -> new UnitOfWork(ORIGIN, new Write(name, new Relink()))).toList();
    for (CompletableFuture<Outcome> outcome : committer.submitAll(units, Call.BACKGROUND)) {
      if (outcome.join() instanceof Outcome.Refused refused) {
        if (refused.first().reason() != RefusalReason.RECORD_BUSY) {
          throw new InvalidDeclarationException(List.of(problem(refused.first())));
        }
        busy.add(refused.first().write().name());
      }
    }
    return busy;
  }

  private static Problem problem(Refusal refusal) {
    RecordName name = refusal.write().name();
    if (refusal.detail() instanceof RefusalDetail.HeldBy taken) {
      return DeclarationChange.duplicate(taken.index(), name, taken.other());
    }
    return new Problem(
        name.value(),
        refusal.detail() instanceof RefusalDetail.RuleBroken broken
            ? broken.violation().description()
            : "refers to no undeleted record");
  }
}
