package dev.holdfast.application;

import dev.holdfast.application.access.Call;
import dev.holdfast.application.access.Grant;
import dev.holdfast.application.access.Identity;
import dev.holdfast.application.access.Permit;
import dev.holdfast.application.access.Scope;
import dev.holdfast.domain.record.Actor;
import dev.holdfast.domain.record.Operator;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/** A call that a test can hang up, or whose token it can end. */
public final class TestCall implements Call {
  private final CompletableFuture<Boolean> gone = new CompletableFuture<>();
  private final CompletableFuture<RuntimeException> tokenEnd = new CompletableFuture<>();
  private final Identity identity;

  public TestCall() {
    this("ada");
  }

  public TestCall(String caller) {
    this(caller, Scope.WRITE);
  }

  public TestCall(String caller, Scope scope) {
    identity = new Identity(Actor.self(new Operator(caller)), Set.of(new Grant(scope)));
  }

  public Permit.ToRead toRead() {
    return new Permit.ToRead(this);
  }

  public Permit.ToWrite toWrite() {
    return new Permit.ToWrite(this);
  }

  public Permit.ToSupervise toSupervise() {
    return new Permit.ToSupervise(this);
  }

  public void hangUp() {
    gone.complete(true);
  }

  public void endToken() {
    tokenEnd.complete(new IllegalStateException("token ended"));
  }

  @Override
  public Identity identity() {
    return identity;
  }

  @Override
  public boolean isGone() {
    return gone.isDone();
  }

  @Override
  public void whenGone(Runnable action) {
    var unused = gone.thenRun(action);
  }

  @Override
  public void whenTokenEnds(Consumer<RuntimeException> action) {
    var unused = tokenEnd.thenAccept(action);
  }
}
