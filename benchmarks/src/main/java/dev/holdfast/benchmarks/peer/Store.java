package dev.holdfast.benchmarks.peer;

import dev.holdfast.v1.Customer;
import dev.holdfast.v1.ReserveResponse;
import dev.holdfast.v1.UpdateCustomerRequest;
import java.sql.SQLException;
import java.util.List;

/** A peer's way to keep customers. Each method blocks, and refuses by throwing a gRPC status. */
interface Store {
  void create(List<Customer> customers) throws SQLException;

  Customer get(String name) throws SQLException;

  Customer update(UpdateCustomerRequest request) throws SQLException;

  ReserveResponse reserve(String name);
}
