package dev.holdfast.application.kinds;

import static dev.holdfast.application.Outcomes.answerOf;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.holdfast.application.RecordingObserver;
import dev.holdfast.application.TestCall;
import dev.holdfast.application.TestOperator;
import dev.holdfast.application.UseCases;
import dev.holdfast.application.access.Permit;
import dev.holdfast.application.access.Scope;
import dev.holdfast.application.commit.Catalogs;
import dev.holdfast.application.port.CommitObserver;
import dev.holdfast.application.port.DeclarationPort;
import dev.holdfast.application.port.DeclarationPort.Declaration;
import dev.holdfast.application.port.KindCompiler;
import dev.holdfast.application.port.Ports;
import dev.holdfast.domain.record.Operator;
import java.time.Instant;
import java.util.OptionalLong;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/** The use cases on an empty store, in which the {@link Bank}'s kinds can be declared. */
public abstract class BankFixture {
  protected static final String ALL = "unique reference total";

  private final RecordingObserver observer = new RecordingObserver();
  protected final TestCall admin = new TestCall("alice", Scope.ADMIN);
  protected Catalogs catalogs;
  protected Ports store;
  protected UseCases useCases;
  protected TestOperator alice;

  protected abstract DeclarationPort declarations();

  protected abstract Ports ports(Catalogs catalogs, CommitObserver observer);

  protected KindCompiler compiler() {
    return new Bank();
  }

  @BeforeEach
  final void start() {
    catalogs = new Catalogs(declarations(), compiler());
    store = ports(catalogs, observer);
    useCases = new UseCases(catalogs, compiler(), store, observer);
    alice = new TestOperator(useCases, admin, "", false);
  }

  @AfterEach
  final void stop() {
    useCases.close();
  }

  protected final void declare(String what) {
    var request =
        new KindAdministration.Request(what.getBytes(UTF_8), OptionalLong.empty(), "", "", false);
    answerOf(useCases.kinds.apply(new Permit.ToAdminister(admin), request));
  }

  protected static Declaration declaration(long version, String what, String requestId) {
    return new Declaration(
        version, what.getBytes(UTF_8), new Operator("alice"), requestId, "why", Instant.EPOCH);
  }
}
