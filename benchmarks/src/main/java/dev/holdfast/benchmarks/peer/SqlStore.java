package dev.holdfast.benchmarks.peer;

import com.google.type.Money;
import dev.holdfast.v1.Customer;
import dev.holdfast.v1.ReserveResponse;
import dev.holdfast.v1.UpdateCustomerRequest;
import io.grpc.Status;
import java.sql.SQLException;
import java.util.List;
import javax.sql.DataSource;

/** The yardstick that does less: one statement a call, and no history, receipt or reservation. */
final class SqlStore implements Store {
  private static final String TABLE =
      """
      CREATE TABLE customers (
        name text COLLATE "C" PRIMARY KEY, version bigint NOT NULL, display_name text, email text,
        credit_limit bigint, currency text, attributes text
      ) WITH (fillfactor = 80)
      """;
  private static final String INSERT = "INSERT INTO customers VALUES (?, 1, ?, ?, ?, ?, ?)";
  private static final String SELECT =
      """
      SELECT version, display_name, email, credit_limit, currency, attributes
      FROM customers WHERE name = ?
      """;
  private static final String UPDATE =
      """
      UPDATE customers SET version = version + 1, credit_limit = ?, currency = ?
      WHERE name = ? AND version = ?
      """;

  private final DataSource pool;

  SqlStore(DataSource pool) throws SQLException {
    this.pool = pool;
    try (var connection = pool.getConnection();
        var statement = connection.createStatement()) {
      statement.execute(TABLE);
    }
  }

  @Override
  public void create(List<Customer> customers) throws SQLException {
    try (var connection = pool.getConnection();
        var insert = connection.prepareStatement(INSERT)) {
      for (Customer customer : customers) {
        insert.setString(1, customer.getName());
        insert.setString(2, customer.getDisplayName());
        insert.setString(3, customer.getEmail());
        insert.setLong(4, customer.getCreditLimit().getUnits());
        insert.setString(5, customer.getCreditLimit().getCurrencyCode());
        insert.setString(6, Attributes.write(customer.getAttributesMap()));
        insert.addBatch();
      }
      insert.executeBatch();
    }
  }

  @Override
  public Customer get(String name) throws SQLException {
    try (var connection = pool.getConnection();
        var select = connection.prepareStatement(SELECT)) {
      select.setString(1, name);
      try (var row = select.executeQuery()) {
        if (!row.next()) {
          throw Status.NOT_FOUND.asRuntimeException();
        }
        return Customer.newBuilder()
            .setName(name)
            .setVersion(row.getLong(1))
            .setDisplayName(row.getString(2))
            .setEmail(row.getString(3))
            .setCreditLimit(
                Money.newBuilder().setUnits(row.getLong(4)).setCurrencyCode(row.getString(5)))
            .putAllAttributes(Attributes.read(row.getString(6)))
            .build();
      }
    }
  }

  @Override
  public Customer update(UpdateCustomerRequest request) throws SQLException {
    Customer change = request.getCustomer();
    try (var connection = pool.getConnection();
        var update = connection.prepareStatement(UPDATE)) {
      update.setLong(1, change.getCreditLimit().getUnits());
      update.setString(2, change.getCreditLimit().getCurrencyCode());
      update.setString(3, change.getName());
      update.setLong(4, change.getVersion());
      if (update.executeUpdate() != 1) {
        throw Status.ABORTED.asRuntimeException();
      }
      return change.toBuilder().setVersion(change.getVersion() + 1).build();
    }
  }

  @Override
  public ReserveResponse reserve(String name) {
    throw Status.UNIMPLEMENTED.asRuntimeException();
  }
}
