package dev.holdfast.application;

import dev.holdfast.application.commit.Catalogs;
import dev.holdfast.application.memory.MemoryDeclarations;
import dev.holdfast.application.optimistic.Edits;
import dev.holdfast.application.port.KindCompiler;
import dev.holdfast.domain.customer.Customer;
import dev.holdfast.domain.kind.Catalog;
import dev.holdfast.domain.order.Order;
import dev.holdfast.domain.order.OrderNote;
import dev.holdfast.domain.order.PaymentStatus;
import dev.holdfast.domain.record.Actor;
import dev.holdfast.domain.record.Operator;
import dev.holdfast.domain.record.Patch;
import dev.holdfast.domain.record.RecordName;
import dev.holdfast.domain.record.Revision;
import dev.holdfast.domain.record.Version;
import dev.holdfast.domain.reservation.ReservationToken;
import dev.holdfast.domain.reservation.Ttl;
import dev.holdfast.domain.write.Edit;
import dev.holdfast.domain.write.Origin;
import dev.holdfast.domain.write.Precondition;
import dev.holdfast.domain.write.Reserving;
import dev.holdfast.domain.write.UnitOfWork;
import dev.holdfast.domain.write.Write;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.List;
import java.util.UUID;

/** Short ways to spell writes. Values come as a path and its value in turn, and null clears. */
public final class Writes {
  public static final KindCompiler BUILT_IN =
      files -> List.of(Customer.KIND, Order.KIND, OrderNote.KIND);
  public static final Catalogs CATALOGS = new Catalogs(new MemoryDeclarations(), BUILT_IN);
  public static final Catalog CATALOG = CATALOGS.current();

  private Writes() {}

  public static RecordName customer(Object id) {
    return new RecordName("customers/" + id);
  }

  public static Origin origin(String operator) {
    return new Origin(Actor.self(new Operator(operator)), "Test", null);
  }

  public static UnitOfWork unit(Write... writes) {
    return new UnitOfWork(origin("ada"), List.of(writes), false);
  }

  public static Patch patch(String... values) {
    Patch.Builder patch = Patch.builder();
    for (int path = 0; path < values.length; path += 2) {
      patch.set(values[path], values[path + 1]);
    }
    return patch.build();
  }

  public static Write newCustomer(Object id) {
    return newCustomer(id, "Ada");
  }

  public static Write newCustomer(Object id, String displayName) {
    Patch values =
        patch(
            "display_name", displayName, "email", "ada@example.com", "credit_limit", "1000.00 USD");
    return Edits.create("customers/", id.toString(), values, "");
  }

  public static Write newOrder(Object id, RecordName customer) {
    return newOrder(id, customer, PaymentStatus.PENDING);
  }

  public static Write newOrder(Object id, RecordName customer, PaymentStatus status) {
    Patch values =
        patch("customer", customer.value(), "total", "500.00 USD", "payment_status", status.name());
    return Edits.create("orders/", id.toString(), values, "");
  }

  public static Write newNote(String id, RecordName order) {
    return Edits.create(order + "/notes/", id, patch("text", "Called back."), "");
  }

  public static Write update(Revision seen, String... values) {
    return update(seen.key(), values);
  }

  public static Write update(Revision.Key seen, String... values) {
    return new Write(seen.name(), new Edit.Update(patch(values), false, at(seen.version())));
  }

  /** Raises the credit limit by a dollar. */
  public static Write raise(Revision seen) {
    BigDecimal limit = Customer.of(seen.fields()).creditLimit().amount();
    return update(seen, "credit_limit", limit.add(BigDecimal.ONE) + " USD");
  }

  /** Sets an attribute that no other edit has set. */
  public static Write edit(Object id, long seen, boolean merge) {
    Patch patch = patch("attributes." + UUID.randomUUID(), "");
    return new Write(customer(id), new Edit.Update(patch, merge, at(new Version(seen))));
  }

  public static Write delete(Revision seen) {
    return new Write(seen.name(), new Edit.Delete(at(seen.version())));
  }

  public static Write reliedOn(Revision seen) {
    return new Write(seen.name(), new Edit.RelyOn(seen.version()));
  }

  public static Write merging(Write write) {
    Edit.Update update = (Edit.Update) write.intent();
    return new Write(write.name(), new Edit.Update(update.patch(), true, update.precondition()));
  }

  /** The update or delete with a reservation's token, which saving it releases. */
  public static Write releasing(ReservationToken token, Write write) {
    return under(new Precondition(write.intent().seen(), token, false), write);
  }

  public static Write keeping(ReservationToken token, Write write) {
    return under(new Precondition(write.intent().seen(), token, true), write);
  }

  /** One ask for a record. If it is held, the asker gets a place in the queue. */
  public static Write askFor(RecordName name, Duration ttl) {
    UUID ticket = UUID.randomUUID();
    ReservationToken token = new ReservationToken("token " + ticket);
    return new Write(
        name,
        new Reserving.Reserve(new Ttl(ttl), "review", Version.NONE, false, token, ticket, true));
  }

  private static Write under(Precondition precondition, Write write) {
    return new Write(
        write.name(),
        write.intent() instanceof Edit.Update update
            ? new Edit.Update(update.patch(), update.merge(), precondition)
            : new Edit.Delete(precondition));
  }

  static Precondition at(Version seen) {
    return new Precondition(seen, null, false);
  }
}
