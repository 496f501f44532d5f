package dev.holdfast.application;

import dev.holdfast.application.port.Call;
import dev.holdfast.domain.Kinds;
import dev.holdfast.domain.customer.Customer;
import dev.holdfast.domain.customer.DisplayName;
import dev.holdfast.domain.decision.Outcome;
import dev.holdfast.domain.journal.Verdict;
import dev.holdfast.domain.record.Operator;
import dev.holdfast.domain.record.Patch;
import dev.holdfast.domain.record.RecordName;
import dev.holdfast.domain.record.Version;
import dev.holdfast.domain.write.Actor;
import dev.holdfast.domain.write.Edit;
import dev.holdfast.domain.write.Origin;
import dev.holdfast.domain.write.Precondition;
import dev.holdfast.domain.write.UnitOfWork;
import dev.holdfast.domain.write.Write;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/** Short ways to say units of work and their outcomes. */
public final class Work {
  private Work() {}

  public static RecordName customer(Object id) {
    return Kinds.parse("customers/" + id);
  }

  public static Origin origin(String operator) {
    return new Origin(Actor.self(new Operator(operator)), "Test", null);
  }

  public static Write newCustomer(Object id) {
    Patch values = Patch.builder().set(Customer.DISPLAY_NAME, new DisplayName("Ada")).build();
    return new Write(customer(id), new Edit.Create(values, false));
  }

  /** Sets an attribute that no other edit has set. */
  public static Write edit(Object id, long seen, boolean merge) {
    Patch patch =
        Patch.builder().set(Customer.ATTRIBUTES, UUID.randomUUID().toString(), "").build();
    return new Write(
        customer(id),
        new Edit.Update(patch, merge, new Precondition(new Version(seen), null, false)));
  }

  public static UnitOfWork unit(Write... writes) {
    return new UnitOfWork(origin("ada"), List.of(writes), false);
  }

  /** Waits for the first verdict. */
  public static Verdict verdict(CompletableFuture<Outcome> answer) {
    Outcome outcome = answer.orTimeout(30, TimeUnit.SECONDS).join();
    return outcome instanceof Outcome.Refused refused
        ? refused.first().reason().verdict()
        : ((Outcome.Accepted) outcome).first().verdict();
  }

  /** A call that a test can hang up, or whose token it can end. */
  public static final class Line implements Call {
    private final CompletableFuture<Boolean> gone = new CompletableFuture<>();
    private final CompletableFuture<RuntimeException> tokenEnd = new CompletableFuture<>();
    private final Operator caller;

    public Line() {
      this("ada");
    }

    public Line(String caller) {
      this.caller = new Operator(caller);
    }

    public void endToken() {
      tokenEnd.complete(new IllegalStateException("token ended"));
    }

    @Override
    public Operator caller() {
      return caller;
    }

    @Override
    public void whenTokenEnds(Consumer<RuntimeException> action) {
      var unused = tokenEnd.thenAccept(action);
    }

    public void hangUp() {
      gone.complete(true);
    }

    @Override
    public boolean isGone() {
      return gone.isDone();
    }

    @Override
    public void whenGone(Runnable action) {
      var unused = gone.thenRun(action);
    }
  }
}
