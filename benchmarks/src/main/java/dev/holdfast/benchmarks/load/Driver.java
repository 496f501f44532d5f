package dev.holdfast.benchmarks.load;

import dev.holdfast.v1.Customer;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** The benchmark's work in one contender's calls. A number that comes back is a version. */
public interface Driver {
  CompletableFuture<?> create(List<Customer> customers);

  CompletableFuture<Long> read(int customer);

  CompletableFuture<Long> save(int customer, long version);

  CompletableFuture<Long> reserveSaveAndRelease(int customer);

  /** Sets one attribute of a customer who has probably moved on from the version seen. */
  CompletableFuture<Long> setAttribute(int customer, long seen, String key, String value);
}
