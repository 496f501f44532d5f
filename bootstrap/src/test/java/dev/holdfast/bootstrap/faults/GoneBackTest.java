package dev.holdfast.bootstrap.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;
import static org.awaitility.Awaitility.await;

import com.google.common.collect.Lists;
import com.google.common.io.Closer;
import dev.holdfast.application.access.Scope;
import dev.holdfast.bootstrap.Ada;
import dev.holdfast.bootstrap.Instance;
import dev.holdfast.bootstrap.Run;
import dev.holdfast.bootstrap.Settings;
import dev.holdfast.bootstrap.embeddeddb.PrivateFiles;
import dev.holdfast.bootstrap.embeddeddb.TestBinaries;
import dev.holdfast.client.HoldfastClient;
import dev.holdfast.domain.record.Operator;
import dev.holdfast.v1.CommitRequest;
import dev.holdfast.v1.Customer;
import dev.holdfast.v1.ListDecisionsRequest;
import dev.holdfast.v1.ListRevisionsRequest;
import dev.holdfast.v1.ReserveRequest;
import dev.holdfast.v1.Revision;
import dev.holdfast.v1.UpdateCustomerRequest;
import dev.holdfast.v1.Verdict;
import dev.holdfast.v1.VerifyRequest;
import dev.holdfast.v1.VerifyResponse;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Alice keeps a form open on a version that the database then loses. */
@Timeout(180)
class GoneBackTest {
  @AutoClose private final Closer started = Closer.create();
  @TempDir static Path programsHome;
  private final Path home = Files.createTempDirectory(programsHome, "site");
  private final Path folder = home.resolve("folder");
  private Instance instance;
  private HoldfastClient client;

  GoneBackTest() throws IOException {}

  @Test
  void aBackupThatIsRestoredTwiceRepeatsNoVersionAndNoFence() throws Exception {
    Postgres server = server("one");
    server.ask("CREATE DATABASE live");
    serve(url(server, "live"));
    Ada.create(client);
    instance.close();
    server.ask("CREATE DATABASE backup TEMPLATE live");
    Set<Long> versions = new HashSet<>();
    Set<Long> fences = new HashSet<>();
    Set<Long> firstVersions = new HashSet<>();

    for (int restores = 0; restores < 3; restores++) {
      serve(url(server, "live"));
      List<Long> lost = List.copyOf(versions);
      assertThat(versions.add(rename(1))).isTrue();
      lost.forEach(this::assertIsAConflict);
      assertThat(
              fences.add(
                  client
                      .reservations()
                      .reserve(ReserveRequest.newBuilder().setName(Ada.NAME).build())
                      .getReservation()
                      .getFence()))
          .isTrue();
      assertThat(firstVersions.add(createAndRenameInOneCommit())).isTrue();
      assertVerifies();
      instance.close();
      server.ask("DROP DATABASE live WITH (FORCE)");
      server.ask("CREATE DATABASE live TEMPLATE backup");
    }
  }

  @Test
  void theSkipIsInTheRecordsHistoryAndEveryChangeHasARevisionOneBelowIt() throws Exception {
    Postgres server = server("one");
    serve(url(server, "postgres"));
    Ada.create(client);
    assertThat(Run.of("migrate", url(server, "postgres"), "--restored").out())
        .contains("start above");

    long saved = rename(1);

    assertThat(
            client
                .history()
                .listRevisions(ListRevisionsRequest.newBuilder().setName(Ada.NAME).build())
                .getRevisionsList())
        .extracting(
            revision -> revision.getRecord().getCustomer().getVersion(), Revision::getOperator)
        .containsExactly(tuple(saved, "alice"), tuple(saved - 1, "holdfast"), tuple(1L, "alice"));
    assertThat(
            client
                .history()
                .listDecisions(
                    ListDecisionsRequest.newBuilder().setVerdict(Verdict.VERDICT_SKIPPED).build())
                .getDecisionsList())
        .hasSize(1);
    assertThat(
            Run.of("history", Ada.NAME, "--server=" + instance.address(), "--data-dir=" + folder)
                .out())
        .contains(
            "versions 2 to " + (saved - 1) + " were skipped", "display_name: \"Ada Lovelace\" -> ");
    assertThat(rename(saved)).isEqualTo(saved + 1);
    assertVerifies();
  }

  @Test
  void aPlannedMoveSkipsNothing() throws Exception {
    Postgres server = server("one");
    server.ask("CREATE DATABASE before");
    serve(url(server, "before"));
    Ada.create(client);
    instance.close();
    server.ask("CREATE DATABASE after TEMPLATE before");

    assertThat(Run.of("migrate", url(server, "after"), "--nothing-lost").exitCode()).isZero();
    serve(url(server, "after"));

    assertThat(rename(1)).isEqualTo(2);
  }

  @Test
  void aCopyOfTheDataFolderSkipsButARestartAndAPlannedMoveDoNot() throws Exception {
    serve();
    Ada.create(client);
    instance.close();
    copy(folder, home.resolve("backup"));
    serve();
    assertThat(rename(1)).isEqualTo(2);
    instance.close();

    PrivateFiles.delete(folder);
    copy(home.resolve("backup"), folder);
    serve();
    long saved = rename(1);
    assertIsAConflict(2);
    instance.close();

    Files.move(folder, home.resolve("moved"));
    copy(home.resolve("moved"), folder);
    assertThat(Run.of("migrate", "--data-dir=" + folder, "--nothing-lost").exitCode()).isZero();
    serve();
    assertThat(rename(saved)).isEqualTo(saved + 1);
    assertVerifies();
  }

  @ParameterizedTest
  @CsvSource({"false, false", "false, true", "true, false", "true, true"})
  void promotingAStandbyThatLagsSkips(boolean anotherIsSynchronous, boolean restarted)
      throws Exception {
    ReplicatedPair pair = started.register(new ReplicatedPair(home));
    pair.start();
    Postgres primary = pair.primary();
    if (!anotherIsSynchronous) {
      primary.configure("");
      primary.ask("SELECT pg_reload_conf()");
    }
    AtomicReference<Postgres> current = new AtomicReference<>(primary);
    serveThroughProxy(current::get);
    Ada.create(client);
    Postgres lagging = new Postgres(new TestBinaries(home), home.resolve("lagging"));
    started.register(() -> halt(lagging));
    Proxy replication = started.register(new Proxy(primary::port, new CommitInterceptor()));
    lagging.copy(primary, replication.port());
    lagging.start();
    lagging.halt();
    lagging.configure("");
    assertThat(rename(1)).isEqualTo(2);

    primary.halt();
    lagging.start();
    lagging.promote();
    current.set(lagging);
    if (restarted) {
      instance.close();
      serveThroughProxy(current::get);
    }

    assertThat(renameOnceItAnswers(1)).isGreaterThan(2);
    assertIsAConflict(2);
    assertVerifies();
  }

  @Test
  void aCrashAndASynchronousFailoverSkipNothing() throws Exception {
    ReplicatedPair pair = started.register(new ReplicatedPair(home));
    pair.start();
    serveThroughProxy(pair::primary);
    Ada.create(client);

    pair.primary().crash();
    pair.restartPrimary();
    assertThat(renameOnceItAnswers(1)).isEqualTo(2);
    pair.primary().halt();
    pair.promoteStandby();

    assertThat(renameOnceItAnswers(2)).isEqualTo(3);
  }

  private Postgres server(String name) throws Exception {
    Postgres server = new Postgres(new TestBinaries(programsHome), home.resolve(name));
    server.create();
    server.start();
    started.register(() -> halt(server));
    return server;
  }

  private static void halt(Postgres server) throws IOException {
    try {
      server.halt();
    } catch (InterruptedException e) {
      throw new InterruptedIOException();
    }
  }

  private static String url(Postgres server, String database) {
    return url(server.port().orElseThrow(), database);
  }

  private static String url(int port, String database) {
    return "--database-url=postgres://holdfast@127.0.0.1:" + port + "/" + database;
  }

  private void serveThroughProxy(Supplier<Postgres> target) throws Exception {
    serve(
        url(
            started.register(new Proxy(() -> target.get().port(), new CommitInterceptor())).port(),
            "postgres"));
  }

  private void serve(String... options) throws Exception {
    Settings settings =
        Settings.of(
            Stream.concat(
                    Stream.of("--data-dir=" + folder, "--listen=127.0.0.1:0"), Stream.of(options))
                .toArray(String[]::new));
    instance = started.register(Instance.start(settings));
    String token =
        settings
            .folder()
            .signingKey()
            .sign(new Operator("alice"), List.of(Scope.WRITE), Duration.ofHours(1));
    client = HoldfastClient.builder(instance.address().toString()).token(token).build();
    started.register(client::close);
  }

  private static void copy(Path from, Path to) throws Exception {
    assertThat(new ProcessBuilder("cp", "-a", from.toString(), to.toString()).start().waitFor())
        .isZero();
  }

  private static UpdateCustomerRequest.Builder renaming(String name, long seen) {
    return UpdateCustomerRequest.newBuilder()
        .setCustomer(
            Customer.newBuilder()
                .setName(name)
                .setVersion(seen)
                .setDisplayName(UUID.randomUUID().toString()));
  }

  private long rename(long seen) {
    return client.customers().updateCustomer(renaming(Ada.NAME, seen).build()).getVersion();
  }

  private long renameOnceItAnswers(long seen) {
    UpdateCustomerRequest request = renaming(Ada.NAME, seen).setRequestId("from " + seen).build();
    return await()
        .atMost(Duration.ofMinutes(1))
        .ignoreExceptions()
        .until(() -> client.customers().updateCustomer(request).getVersion(), version -> true);
  }

  private long createAndRenameInOneCommit() {
    CommitRequest.Builder commit = CommitRequest.newBuilder();
    commit
        .addWritesBuilder()
        .getCreateCustomerBuilder()
        .setCustomerId("new")
        .getCustomerBuilder()
        .setDisplayName("New");
    commit.addWritesBuilder().setUpdateCustomer(renaming("customers/new", 1));
    return client.records().commit(commit.build()).getResults(1).getVersion();
  }

  private void assertIsAConflict(long lostVersion) {
    assertThatThrownBy(() -> rename(lostVersion)).hasMessageContaining(", not " + lostVersion);
  }

  private void assertVerifies() {
    assertThat(Lists.newArrayList(client.history().verify(VerifyRequest.getDefaultInstance())))
        .flatMap(VerifyResponse::getFindingsList)
        .isEmpty();
  }
}
