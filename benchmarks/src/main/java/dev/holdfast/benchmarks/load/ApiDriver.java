package dev.holdfast.benchmarks.load;

import static com.google.common.base.Preconditions.checkState;

import dev.holdfast.v1.BatchWriteRequest;
import dev.holdfast.v1.CreateCustomerRequest;
import dev.holdfast.v1.Customer;
import dev.holdfast.v1.CustomerServiceGrpc;
import dev.holdfast.v1.GetCustomerRequest;
import dev.holdfast.v1.RecordServiceGrpc;
import dev.holdfast.v1.ReservationServiceGrpc;
import dev.holdfast.v1.ReserveRequest;
import dev.holdfast.v1.UpdateCustomerRequest;
import dev.holdfast.v1.Verdict;
import dev.holdfast.v1.Write;
import dev.holdfast.v1.WriteResult;
import io.grpc.Status;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** Drives whatever serves Holdfast's messages: Holdfast itself, and the two Java peers. */
public final class ApiDriver implements Driver {
  private final Connection connection;
  private final boolean serverMerges;

  public ApiDriver(Connection connection, boolean serverMerges) {
    this.connection = connection;
    this.serverMerges = serverMerges;
  }

  /** One BatchWrite, which fails unless every write is saved. */
  public static CompletableFuture<List<WriteResult>> writeAll(
      Connection connection, List<Write> writes) {
    var request = BatchWriteRequest.newBuilder().addAllWrites(writes).build();
    return connection
        .call(RecordServiceGrpc.getBatchWriteMethod(), request)
        .thenApply(
            response -> {
              for (WriteResult result : response.getResultsList()) {
                checkState(result.getVerdict() == Verdict.VERDICT_SAVED, "Not saved: %s", result);
              }
              return response.getResultsList();
            });
  }

  @Override
  public CompletableFuture<?> create(List<Customer> customers) {
    return writeAll(connection, customers.stream().map(ApiDriver::creation).toList());
  }

  @Override
  public CompletableFuture<Long> read(int customer) {
    var request = GetCustomerRequest.newBuilder().setName(Customers.name(customer)).build();
    return connection
        .call(CustomerServiceGrpc.getGetCustomerMethod(), request)
        .thenApply(Customer::getVersion);
  }

  @Override
  public CompletableFuture<Long> save(int customer, long version) {
    return update(Customers.raiseLimit(customer, version));
  }

  @Override
  public CompletableFuture<Long> reserveSaveAndRelease(int customer) {
    var request =
        ReserveRequest.newBuilder()
            .setName(Customers.name(customer))
            .setRequestId(Customers.requestId());
    return connection
        .call(ReservationServiceGrpc.getReserveMethod(), request.build())
        .thenCompose(
            grant ->
                update(
                    Customers.raiseLimit(customer, grant.getRecord().getCustomer().getVersion())
                        .setReservationToken(grant.getToken())));
  }

  @Override
  public CompletableFuture<Long> setAttribute(int customer, long seen, String key, String value) {
    if (serverMerges) {
      return update(attribute(customer, seen, key, value).setMerge(true));
    }
    return read(customer)
        .thenCompose(version -> update(attribute(customer, version, key, value)))
        .exceptionallyCompose(
            failure ->
                Status.fromThrowable(failure).getCode() == Status.Code.ABORTED
                    ? setAttribute(customer, seen, key, value)
                    : CompletableFuture.failedFuture(failure));
  }

  private CompletableFuture<Long> update(UpdateCustomerRequest.Builder request) {
    return connection
        .call(CustomerServiceGrpc.getUpdateCustomerMethod(), request.build())
        .thenApply(Customer::getVersion);
  }

  private static UpdateCustomerRequest.Builder attribute(
      int customer, long version, String key, String value) {
    return Customers.update(Customers.seen(customer, version).putAttributes(key, value));
  }

  private static Write creation(Customer customer) {
    return Write.newBuilder()
        .setCreateCustomer(
            CreateCustomerRequest.newBuilder()
                .setCustomerId(customer.getName().substring(Customers.PREFIX.length()))
                .setCustomer(customer)
                .setRequestId(Customers.requestId()))
        .build();
  }
}
