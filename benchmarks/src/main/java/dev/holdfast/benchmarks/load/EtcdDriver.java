package dev.holdfast.benchmarks.load;

import static com.google.common.base.Preconditions.checkState;

import com.google.protobuf.InvalidProtocolBufferException;
import dev.holdfast.v1.Customer;
import etcd.v3.Compare;
import etcd.v3.KVGrpc;
import etcd.v3.Key;
import etcd.v3.KeyValue;
import etcd.v3.LeaseGrantRequest;
import etcd.v3.LeaseGrpc;
import etcd.v3.PutRequest;
import etcd.v3.RangeResponse;
import etcd.v3.RequestOp;
import etcd.v3.TxnRequest;
import etcd.v3.TxnResponse;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** Keeps each customer under its name in etcd, whose own count of puts is the version. */
public final class EtcdDriver implements Driver {
  private final Connection connection;
  private final long lease;

  /** All reservations share one lease, which spares etcd a grant and a revoke for each. */
  public EtcdDriver(Connection connection) {
    this.connection = connection;
    var request = LeaseGrantRequest.newBuilder().setTtl(Duration.ofDays(1).toSeconds()).build();
    this.lease = connection.call(LeaseGrpc.getLeaseGrantMethod(), request).join().getId();
  }

  @Override
  public CompletableFuture<?> create(List<Customer> customers) {
    return commit(
        TxnRequest.newBuilder().addAllSuccess(customers.stream().map(EtcdDriver::put).toList()));
  }

  @Override
  public CompletableFuture<Long> read(int customer) {
    return get(customer).thenApply(Customer::getVersion);
  }

  @Override
  public CompletableFuture<Long> save(int customer, long version) {
    var seen = Customers.customer(customer).toBuilder().setVersion(version);
    return commit(raiseLimit(seen)).thenApply(saved -> version + 1);
  }

  @Override
  public CompletableFuture<Long> reserveSaveAndRelease(int customer) {
    String name = Customers.name(customer);
    String lock = "reservations/" + name;
    var claim = PutRequest.newBuilder().setKey(lock).setLease(lease);
    var reserve =
        TxnRequest.newBuilder()
            .addCompare(hasVersion(lock, 0))
            .addSuccess(range(name))
            .addSuccess(RequestOp.newBuilder().setPut(claim));
    return commit(reserve)
        .thenCompose(
            granted -> {
              Customer current = parse(granted.getResponses(0).getRange());
              var saveAndRelease =
                  raiseLimit(current.toBuilder())
                      .addCompare(hasVersion(lock, 1))
                      .addSuccess(RequestOp.newBuilder().setDelete(key(lock)));
              return commit(saveAndRelease).thenApply(saved -> current.getVersion() + 1);
            });
  }

  @Override
  public CompletableFuture<Long> setAttribute(int customer, long seen, String key, String value) {
    return get(customer).thenCompose(current -> putAttribute(current, key, value));
  }

  // A failed compare brings the current value back with it, so a retry is one call and not two.
  private CompletableFuture<Long> putAttribute(Customer seen, String key, String value) {
    var request =
        compareAndPut(seen.toBuilder().putAttributes(key, value)).addFailure(range(seen.getName()));
    return attempt(request)
        .thenCompose(
            response ->
                response.getSucceeded()
                    ? CompletableFuture.completedFuture(seen.getVersion() + 1)
                    : putAttribute(parse(response.getResponses(0).getRange()), key, value));
  }

  private CompletableFuture<Customer> get(int customer) {
    return connection
        .call(KVGrpc.getRangeMethod(), key(Customers.name(customer)))
        .thenApply(EtcdDriver::parse);
  }

  private CompletableFuture<TxnResponse> attempt(TxnRequest.Builder request) {
    return connection.call(KVGrpc.getTxnMethod(), request.build());
  }

  private CompletableFuture<TxnResponse> commit(TxnRequest.Builder request) {
    return attempt(request)
        .thenApply(
            response -> {
              checkState(response.getSucceeded(), "etcd refused %s", request);
              return response;
            });
  }

  private static TxnRequest.Builder raiseLimit(Customer.Builder seen) {
    return compareAndPut(seen.setCreditLimit(Customers.dollars(seen.getVersion())));
  }

  private static TxnRequest.Builder compareAndPut(Customer.Builder changed) {
    return TxnRequest.newBuilder()
        .addCompare(hasVersion(changed.getName(), changed.getVersion()))
        .addSuccess(put(changed.build()));
  }

  private static Compare hasVersion(String key, long version) {
    return Compare.newBuilder().setKey(key).setVersion(version).build();
  }

  private static RequestOp put(Customer customer) {
    var put = PutRequest.newBuilder().setKey(customer.getName()).setValue(customer.toByteString());
    return RequestOp.newBuilder().setPut(put).build();
  }

  private static RequestOp range(String key) {
    return RequestOp.newBuilder().setRange(key(key)).build();
  }

  private static Key key(String key) {
    return Key.newBuilder().setKey(key).build();
  }

  private static Customer parse(RangeResponse response) {
    KeyValue stored = response.getKvs(0);
    try {
      return Customer.newBuilder()
          .mergeFrom(stored.getValue())
          .setVersion(stored.getVersion())
          .build();
    } catch (InvalidProtocolBufferException e) {
      throw new IllegalStateException("etcd returned something other than a customer.", e);
    }
  }
}
