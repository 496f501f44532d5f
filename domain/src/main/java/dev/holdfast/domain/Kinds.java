package dev.holdfast.domain;

import dev.holdfast.domain.customer.Customer;
import dev.holdfast.domain.order.Order;
import dev.holdfast.domain.order.OrderNote;
import dev.holdfast.domain.record.Kind;
import dev.holdfast.domain.record.RecordName;
import java.util.List;

/** Every kind of record that Holdfast keeps. */
public final class Kinds {
  public static final List<Kind<?>> ALL = List.of(Customer.KIND, Order.KIND, OrderNote.KIND);

  private Kinds() {}

  /** Reads the name of a record of any kind. */
  public static RecordName parse(String name) {
    for (Kind<?> kind : ALL) {
      if (RecordName.fits(kind.pattern(), name)) {
        return new RecordName(kind, name);
      }
    }
    throw RecordName.misfit(ALL.stream().map(Kind::pattern));
  }
}
