package dev.holdfast.bootstrap.contract;

import static dev.holdfast.bootstrap.contract.Requests.breakOff;
import static dev.holdfast.bootstrap.contract.Requests.createNew;
import static dev.holdfast.bootstrap.contract.Requests.customer;
import static dev.holdfast.bootstrap.contract.Requests.delete;
import static dev.holdfast.bootstrap.contract.Requests.edit;
import static dev.holdfast.bootstrap.contract.Requests.fullAttributes;
import static dev.holdfast.bootstrap.contract.Requests.newId;
import static dev.holdfast.bootstrap.contract.Requests.note;
import static dev.holdfast.bootstrap.contract.Requests.release;
import static dev.holdfast.bootstrap.contract.Requests.renew;
import static dev.holdfast.bootstrap.contract.Requests.restore;
import static dev.holdfast.bootstrap.contract.Requests.seconds;
import static dev.holdfast.bootstrap.contract.Requests.update;
import static dev.holdfast.bootstrap.contract.Requests.usd;
import static dev.holdfast.bootstrap.contract.Requests.widest;
import static dev.holdfast.bootstrap.contract.Requests.writes;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Maps;
import dev.holdfast.adapters.postgres.TestDatabase;
import dev.holdfast.bootstrap.Run;
import dev.holdfast.bootstrap.ServerProcess;
import dev.holdfast.client.HoldfastClient;
import dev.holdfast.v1.BatchWriteRequest;
import dev.holdfast.v1.CommitRequest;
import dev.holdfast.v1.Customer;
import dev.holdfast.v1.ListCustomersRequest;
import dev.holdfast.v1.ListDecisionsRequest;
import dev.holdfast.v1.ListOrderNotesRequest;
import dev.holdfast.v1.ListReservationsRequest;
import dev.holdfast.v1.ListRevisionsRequest;
import dev.holdfast.v1.Order;
import dev.holdfast.v1.Read;
import dev.holdfast.v1.ReserveRequest;
import dev.holdfast.v1.ReserveResponse;
import dev.holdfast.v1.UpdateCustomerRequest;
import dev.holdfast.v1.Verdict;
import dev.holdfast.v1.VerifyRequest;
import dev.holdfast.v1.VerifyResponse;
import dev.holdfast.v1.WatchRequest;
import dev.holdfast.v1.WriteResult;
import io.grpc.Status;
import io.grpc.StatusRuntimeException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/**
 * Requests at the limits, against a process with the launcher's memory, which exits when that runs
 * out. -Dsoak.requests and -Dsoak.seed make the soak longer, or another.
 */
@Timeout(value = 30, unit = TimeUnit.MINUTES)
class MemoryTest {
  private static final int RECORDS = 1_500;
  private static final Set<Status.Code> EXPECTED =
      EnumSet.of(
          Status.Code.ABORTED,
          Status.Code.FAILED_PRECONDITION,
          Status.Code.INVALID_ARGUMENT,
          Status.Code.NOT_FOUND,
          Status.Code.UNAVAILABLE);

  @AutoClose private static TestDatabase database;
  private static ServerProcess server;
  private static HoldfastClient client;
  private static OperatorStubs alice;

  /** JSON makes the first 500 six times as long. The rest take most memory once they are parsed. */
  @BeforeAll
  static void createLargeCustomers(@TempDir Path folder) throws IOException {
    database = TestDatabase.create();
    server =
        new ServerProcess(Map.of(), "--data-dir=" + folder, "--database-url=" + database.url());
    String address = server.address();
    client =
        HoldfastClient.builder(address)
            .token(
                Run.of("token", "alice", "--scope=supervise", "--data-dir=" + folder).out().strip())
            .build();
    alice = new OperatorStubs(client);
    for (int from = 0; from < RECORDS; from += 100) {
      int first = from;
      alice.send(
          CommitRequest.newBuilder()
              .addAllWrites(
                  writes(
                      100,
                      index ->
                          createNew(
                                  customer()
                                      .clearAttributes()
                                      .putAllAttributes(attributes(first + index)))
                              .setCustomerId("c" + (first + index)))));
    }
  }

  private static Map<String, String> attributes(int record) {
    return record < 500
        ? fullAttributes('\u0001')
        : Maps.transformValues(fullAttributes('a'), text -> "ā" + text.substring(2));
  }

  @AfterEach
  void theProcessIsAlive() throws IOException {
    assertThat(server.isAlive()).as(server.out()).isTrue();
  }

  @AfterAll
  static void verifyIsClean() throws IOException {
    try (ServerProcess stopped = server;
        HoldfastClient closed = client) {
      assertThat(alice.verify()).flatMap(VerifyResponse::getFindingsList).isEmpty();
    }
  }

  @Test
  void aSmallCommitRenamesLargeRecordsAndASmallBatchReusesItsId() {
    String id = newId();
    CommitRequest.Builder commit = renames(0, 500, false).setRequestId(id);
    List<WriteResult> saved = alice.send(commit);
    assertThat(saved).hasSize(500).allMatch(result -> result.getVerdict() == Verdict.VERDICT_SAVED);

    assertThat(alice.send(commit))
        .extracting(WriteResult::getVersion)
        .isEqualTo(saved.stream().map(WriteResult::getVersion).toList());
    List<String> ids = new ArrayList<>(List.of(id));
    while (ids.size() < Integer.getInteger("soak.commits", 3)) {
      ids.add(newId());
      alice.send(renames(0, 500, false).setRequestId(ids.get(ids.size() - 1)));
    }
    assertThat(
            alice.send(
                BatchWriteRequest.newBuilder()
                    .addAllWrites(
                        writes(
                            ids.size(), index -> rename(index, 1).setRequestId(ids.get(index))))))
        .allMatch(result -> new Refused(result.getStatus()).reason().equals("REQUEST_ID_REUSED"));
  }

  @Test
  void allMethodsMixedAtTheirLimits() throws Exception {
    Random seeds = new Random(Long.getLong("soak.seed", 1));
    List<Callable<Boolean>> requests = new ArrayList<>();
    for (int turn = 0; turn < Integer.getInteger("soak.requests", 28); turn++) {
      Random random = new Random(seeds.nextLong());
      int method = turn;
      requests.add(() -> isAnswered(() -> request(method, random)));
    }
    Collections.shuffle(requests, seeds);
    ExecutorService callers = Executors.newFixedThreadPool(16);
    int answered = 0;
    try {
      for (Future<Boolean> request : callers.invokeAll(requests)) {
        answered += request.get() ? 1 : 0;
      }
    } finally {
      callers.shutdownNow();
    }
    assertThat(answered).isGreaterThan(requests.size() / 2);
  }

  private static boolean isAnswered(Runnable request) {
    try {
      request.run();
      return true;
    } catch (StatusRuntimeException refused) {
      assertThat(refused.getStatus().getCode()).as(refused.getMessage()).isIn(EXPECTED);
      assertThat(refused.getMessage()).doesNotContain("The database");
      return refused.getStatus().getCode() != Status.Code.UNAVAILABLE;
    }
  }

  private static void request(int method, Random random) {
    int first = random.nextInt(3) * 500;
    int one = random.nextInt(RECORDS);
    switch (method % 14) {
      case 0 ->
          alice.send(renames(first, 500, false).setComment(widest(2_000)).setRequestId(newId()));
      case 1 ->
          alice.send(
              renames(first, 500, true)
                  .addAllReads(
                      IntStream.range(0, 500)
                          .mapToObj(
                              index ->
                                  Read.newBuilder()
                                      .setName(name((first + 500 + index) % RECORDS))
                                      .setVersion(1)
                                      .build())
                          .toList()));
      case 2 ->
          alice.send(
              BatchWriteRequest.newBuilder()
                  .setComment(widest(2_000))
                  .addAllWrites(
                      writes(1_000, index -> rename(index, 1).setMerge(random.nextBoolean()))));
      case 3 ->
          alice.send(
              BatchWriteRequest.newBuilder()
                  .setValidateOnly(true)
                  .addAllWrites(
                      writes(
                          1_000,
                          index ->
                              update(
                                      Customer.newBuilder()
                                          .setName(name(first + index % 500))
                                          .setVersion(1)
                                          .setEmail(index + "@example.com"))
                                  .setMerge(true))));
      case 4 ->
          alice.send(
              BatchWriteRequest.newBuilder()
                  .addAllWrites(
                      writes(
                          200,
                          index ->
                              createNew(
                                  customer()
                                      .clearAttributes()
                                      .putAllAttributes(attributes(one))))));
      case 5 -> alice.get(IntStream.range(first, first + 200).mapToObj(MemoryTest::name).toList());
      case 6 -> alice.send(ListCustomersRequest.newBuilder().setPageSize(1_000));
      case 7 -> alice.send(ListDecisionsRequest.newBuilder().setPageSize(1_000));
      case 8 ->
          alice
              .history()
              .listRevisions(
                  ListRevisionsRequest.newBuilder().setName(name(one)).setPageSize(1_000).build());
      case 9 -> {
        try (Watching watch =
            alice.watch(
                WatchRequest.newBuilder()
                    .setFromStart(true)
                    .addAllNames(IntStream.range(0, 1_000).mapToObj(MemoryTest::name).toList()))) {
          watch.take(50);
        }
      }
      case 10 -> {
        ReserveResponse grant =
            alice.send(
                ReserveRequest.newBuilder()
                    .setName(name(one))
                    .setPurpose(widest(256))
                    .setWait(seconds(1)));
        alice.send(renew(grant));
        alice.reservations().listReservations(ListReservationsRequest.getDefaultInstance());
        alice.send(breakOff(grant).setComment(widest(2_000)).setGrace(seconds(1)));
        alice.send(release(grant));
      }
      case 11 -> {
        Order order = alice.send(createNew(Order.newBuilder().setCustomer(name(one))));
        alice.send(
            CommitRequest.newBuilder()
                .addAllWrites(
                    writes(400, index -> note(order.getName(), "\u0001".repeat(10_000)))));
        alice
            .orders()
            .listOrderNotes(
                ListOrderNotesRequest.newBuilder()
                    .setParent(order.getName())
                    .setPageSize(1_000)
                    .build());
        alice.send(delete(alice.send(update(edit(order).setTotal(usd(1))))));
      }
      case 12 ->
          alice.send(
              restore(
                  name(one),
                  alice.reread(Customer.newBuilder().setName(name(one)).build()).getVersion(),
                  1));
      default -> alice.history().verify(VerifyRequest.getDefaultInstance()).next();
    }
  }

  /** From the current versions, or else as merges from the first. */
  private static CommitRequest.Builder renames(int first, int count, boolean merge) {
    List<String> versions =
        database.sql(
            "SELECT version FROM generate_series(%d, %d) n JOIN records ON name = 'customers/c' || n ORDER BY n"
                .formatted(first, first + count - 1));
    return CommitRequest.newBuilder()
        .addAllWrites(
            writes(
                count,
                index ->
                    rename(first + index, merge ? 1 : Long.parseLong(versions.get(index)))
                        .setMerge(merge)));
  }

  private static UpdateCustomerRequest.Builder rename(int record, long seen) {
    return update(
        Customer.newBuilder().setName(name(record)).setVersion(seen).setDisplayName(newId()));
  }

  private static String name(int record) {
    return "customers/c" + record;
  }
}
