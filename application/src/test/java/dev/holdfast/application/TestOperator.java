package dev.holdfast.application;

import static dev.holdfast.application.Outcomes.accepted;
import static dev.holdfast.application.Outcomes.answerOf;
import static org.awaitility.Awaitility.await;

import dev.holdfast.application.optimistic.Edits;
import dev.holdfast.application.pessimistic.Terms;
import dev.holdfast.application.port.Page;
import dev.holdfast.domain.decision.Outcome;
import dev.holdfast.domain.decision.Result;
import dev.holdfast.domain.journal.Decision;
import dev.holdfast.domain.journal.Verdict;
import dev.holdfast.domain.record.RecordName;
import dev.holdfast.domain.record.Revision;
import dev.holdfast.domain.record.Version;
import dev.holdfast.domain.reservation.Reservation;
import dev.holdfast.domain.reservation.ReservationToken;
import dev.holdfast.domain.reservation.Ttl;
import dev.holdfast.domain.reservation.Waiter;
import dev.holdfast.domain.state.RecordView;
import dev.holdfast.domain.write.Edit;
import dev.holdfast.domain.write.Reserving;
import dev.holdfast.domain.write.Write;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One operator's calls to the use cases. Each returns its answer, and a refusal throws. */
public final class TestOperator {
  public static final Terms AT_ONCE = terms(Version.NONE, false, Duration.ZERO);
  public static final Terms TAKING_OVER = terms(Version.NONE, true, Duration.ZERO);
  public static final Terms WAITING = terms(Version.NONE, false, Duration.ofMinutes(1));

  private final UseCases useCases;
  private final TestCall call;
  private final String requestId;
  private final boolean dryRun;

  /** A reservation as its holder got it. */
  public record Granted(RecordView record, Reservation reservation, ReservationToken token) {
    public static Granted of(CompletableFuture<Outcome> answer) {
      Result result = accepted(answer).get(0);
      return new Granted(result.record(), result.grant().reservation(), result.grant().token());
    }

    public RecordName name() {
      return record.revision().name();
    }
  }

  public TestOperator(UseCases useCases, TestCall call, String requestId, boolean dryRun) {
    this.useCases = useCases;
    this.call = call;
    this.requestId = requestId;
    this.dryRun = dryRun;
  }

  public static Terms terms(Version seen, boolean takeOver, Duration patience) {
    return new Terms(Ttl.DEFAULT, "review", seen, takeOver, patience);
  }

  public TestOperator withRequestId(String id) {
    return new TestOperator(useCases, call, id, dryRun);
  }

  public TestOperator dryRun() {
    return new TestOperator(useCases, call, requestId, true);
  }

  public Revision save(Write write) {
    return commit(write).get(0).record().revision();
  }

  /** Saves all or none. The reads that it relies on may stand among the writes. */
  public List<Result> commit(Write... writes) {
    return accepted(useCases.optimistic.save(call.toWrite(), edits(writes)));
  }

  public List<Verdict> saveEach(Write... writes) {
    return useCases
        .optimistic
        .saveEach(call.toWrite(), Stream.of(writes).map(this::edits).toList())
        .stream()
        .map(Outcomes::verdict)
        .toList();
  }

  public Revision restore(Revision seen, long to) {
    Write write =
        new Write(seen.name(), new Edit.Restore(new Version(to), Writes.at(seen.version())));
    return accepted(useCases.optimistic.restore(call.toSupervise(), edits(write)))
        .get(0)
        .record()
        .revision();
  }

  public Granted reserve(Revision record) {
    return reserve(record, AT_ONCE);
  }

  public Granted reserve(Revision record, Terms terms) {
    return Granted.of(ask(record, terms));
  }

  /** Returns once the call is last in the queue. */
  public CompletableFuture<Outcome> queue(Revision record, Terms terms) {
    int before = waiters(record).size();
    CompletableFuture<Outcome> answer = ask(record, terms);
    await().until(() -> waiters(record).size() > before);
    return answer;
  }

  public Reservation renew(Granted held) {
    return renew(held, Ttl.DEFAULT.duration());
  }

  public Reservation renew(Granted held, Duration ttl) {
    return Granted.of(
            useCases.pessimistic.renew(call.toWrite(), held.name(), held.token(), new Ttl(ttl)))
        .reservation();
  }

  public void release(Granted held) {
    accepted(useCases.pessimistic.release(call.toWrite(), held.name(), held.token()));
  }

  public Reservation breakOff(Granted held, Duration grace) {
    var intent = new Reserving.Break(held.reservation().fence(), grace);
    return Granted.of(
            useCases.pessimistic.breakOff(call.toSupervise(), held.name(), intent, "gone home"))
        .reservation();
  }

  /** The record as it is now, deleted or not. */
  public RecordView view(RecordName name) {
    return answerOf(useCases.records.get(call.toRead(), name, true));
  }

  public Revision reread(Revision record) {
    return view(record.name()).revision();
  }

  /** The one in force, or null. */
  public Reservation reservationOf(Revision record) {
    return view(record.name()).reservationView().reservation();
  }

  public List<Waiter> waiters(Revision record) {
    return view(record.name()).reservationView().waiters();
  }

  /** Newest first. */
  public List<Decision> decisions(RecordName name) {
    var query = new DecisionFilters().name(name).query();
    return answerOf(useCases.history.decisions(call.toRead(), query, new Page.Request(0, null)))
        .items();
  }

  /** Oldest first. */
  public List<Verdict> verdicts(RecordName name) {
    List<Verdict> verdicts = new ArrayList<>();
    decisions(name).forEach(decision -> verdicts.add(0, decision.verdict()));
    return verdicts;
  }

  private CompletableFuture<Outcome> ask(Revision record, Terms terms) {
    return useCases.pessimistic.reserve(call.toWrite(), record.name(), terms, requestId);
  }

  private Edits edits(Write... writes) {
    var byReliance =
        Stream.of(writes)
            .collect(Collectors.partitioningBy(write -> write.intent() instanceof Edit.RelyOn));
    return new Edits(byReliance.get(false), byReliance.get(true), requestId, dryRun);
  }
}
