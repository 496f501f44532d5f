package dev.holdfast.application;

import dev.holdfast.application.access.Call;
import dev.holdfast.application.access.Identity;
import dev.holdfast.application.access.Permit;
import dev.holdfast.application.access.Scope;
import dev.holdfast.domain.customer.Customer;
import dev.holdfast.domain.decision.Outcome;
import dev.holdfast.domain.journal.Verdict;
import dev.holdfast.domain.kind.Catalog;
import dev.holdfast.domain.order.Order;
import dev.holdfast.domain.order.OrderNote;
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
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/** Short ways to say units of work and their outcomes. */
public final class Work {
  public static final Catalog CATALOG =
      new Catalog(List.of(Customer.KIND, Order.KIND, OrderNote.KIND));

  private Work() {}

  public static RecordName customer(Object id) {
    return new RecordName("customers/" + id);
  }

  public static Origin origin(String operator) {
    return new Origin(Actor.self(new Operator(operator)), "Test", null);
  }

  public static Write newCustomer(Object id) {
    Patch values = Patch.builder().set("display_name", "Ada").build();
    return new Write(customer(id), new Edit.Create(values, false));
  }

  /** Sets an attribute that no other edit has set. */
  public static Write edit(Object id, long seen, boolean merge) {
    Patch patch = Patch.builder().set("attributes." + UUID.randomUUID().toString(), "").build();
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
    private final Identity identity;

    public Line() {
      this("ada");
    }

    public Line(String caller) {
      this(caller, Scope.WRITE);
    }

    public Line(String caller, Scope scope) {
      identity = new Identity(Actor.self(new Operator(caller)), Set.of(scope));
    }

    public Permit.ToRead toRead() {
      return new Permit.ToRead(this);
    }

    public Permit.ToWrite toWrite() {
      return new Permit.ToWrite(this);
    }

    public void endToken() {
      tokenEnd.complete(new IllegalStateException("token ended"));
    }

    @Override
    public Identity identity() {
      return identity;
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
