package dev.holdfast.benchmarks.peer;

import dev.holdfast.v1.Customer;
import dev.holdfast.v1.Record;
import dev.holdfast.v1.ReserveResponse;
import dev.holdfast.v1.UpdateCustomerRequest;
import io.grpc.Status;
import jakarta.persistence.OptimisticLockException;
import java.util.List;
import java.util.UUID;
import javax.sql.DataSource;
import org.hibernate.Session;
import org.hibernate.SessionFactory;
import org.hibernate.cfg.AvailableSettings;
import org.hibernate.cfg.Configuration;
import org.jspecify.annotations.Nullable;

/** Hibernate with {@code @Version}, Envers for history, and a row for each request id. */
final class HibernateStore implements Store {
  // One statement, where a locking find and a flush would take three round trips.
  private static final String RESERVE =
      """
      UPDATE customers SET lockToken = :token, lockedUntil = now() + interval '5 minutes'
      WHERE name = :name AND (lockedUntil IS NULL OR lockedUntil < now())
      RETURNING *
      """;

  // Envers's foreign key would cost each save a look-up and a row lock, and Holdfast has none.
  private static final String DROP_FOREIGN_KEY =
      "ALTER TABLE revinfo DROP CONSTRAINT revinfo_pkey CASCADE, ADD PRIMARY KEY (rev)";

  private final SessionFactory sessions;

  HibernateStore(DataSource pool) {
    var configuration =
        new Configuration()
            .addAnnotatedClass(CustomerEntity.class)
            .addAnnotatedClass(ReceiptEntity.class)
            .setProperty(AvailableSettings.HBM2DDL_AUTO, "create-only");
    configuration.getProperties().put(AvailableSettings.JAKARTA_NON_JTA_DATASOURCE, pool);
    sessions = configuration.buildSessionFactory();
    sessions.inTransaction(
        session -> session.createNativeMutationQuery(DROP_FOREIGN_KEY).executeUpdate());
  }

  @Override
  public void create(List<Customer> customers) {
    sessions.inTransaction(
        session -> {
          session.setJdbcBatchSize(customers.size());
          customers.forEach(customer -> session.persist(new CustomerEntity(customer)));
        });
  }

  @Override
  public Customer get(String name) {
    return found(sessions.fromStatelessSession(session -> session.get(CustomerEntity.class, name)))
        .toMessage();
  }

  @Override
  public Customer update(UpdateCustomerRequest request) {
    try {
      return sessions.fromTransaction(session -> update(session, request)).toMessage();
    } catch (OptimisticLockException overtaken) {
      throw Status.ABORTED.withCause(overtaken).asRuntimeException();
    }
  }

  @Override
  public ReserveResponse reserve(String name) {
    String token = UUID.randomUUID().toString();
    CustomerEntity reserved =
        sessions.fromStatelessSession(
            session ->
                session
                    .createNativeQuery(RESERVE, CustomerEntity.class)
                    .setParameter("token", token)
                    .setParameter("name", name)
                    .getSingleResultOrNull());
    if (reserved == null) {
      throw Status.FAILED_PRECONDITION.asRuntimeException();
    }
    return ReserveResponse.newBuilder()
        .setToken(token)
        .setRecord(Record.newBuilder().setCustomer(reserved.toMessage()))
        .build();
  }

  private static CustomerEntity update(Session session, UpdateCustomerRequest request) {
    Customer change = request.getCustomer();
    CustomerEntity customer = found(session.find(CustomerEntity.class, change.getName()));
    if (!customer.admits(request.getReservationToken())) {
      throw Status.FAILED_PRECONDITION.asRuntimeException();
    }
    if (customer.version() != change.getVersion()) {
      throw Status.ABORTED.asRuntimeException();
    }
    customer.apply(change);
    session.persist(
        new ReceiptEntity(request.getRequestId(), change.getName(), change.getVersion() + 1));
    return customer;
  }

  private static CustomerEntity found(@Nullable CustomerEntity customer) {
    if (customer == null) {
      throw Status.NOT_FOUND.asRuntimeException();
    }
    return customer;
  }
}
