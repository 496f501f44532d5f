package dev.holdfast.adapters.api.message;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import com.google.protobuf.Descriptors.Descriptor;
import dev.holdfast.domain.customer.Customer;
import dev.holdfast.domain.journal.Decision;
import dev.holdfast.domain.journal.JournalEntry;
import dev.holdfast.domain.kind.Catalog;
import dev.holdfast.domain.order.Order;
import dev.holdfast.domain.order.OrderNote;
import dev.holdfast.domain.record.RecordName;
import dev.holdfast.domain.reservation.ReservationView;
import dev.holdfast.domain.state.RecordView;
import dev.holdfast.v1.Event;
import dev.holdfast.v1.Record;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** Every kind of record, with its message. */
public final class MessageCatalog {
  public static final List<KindMessages> BUILT_IN =
      List.of(
          new KindMessages(Customer.KIND, dev.holdfast.v1.Customer.getDefaultInstance()),
          new KindMessages(Order.KIND, dev.holdfast.v1.Order.getDefaultInstance()),
          new KindMessages(OrderNote.KIND, dev.holdfast.v1.OrderNote.getDefaultInstance()));

  private final Catalog kinds;
  private final Map<String, KindMessages> byPattern;

  public MessageCatalog(List<KindMessages> all) {
    kinds = new Catalog(all.stream().map(KindMessages::kind).toList());
    byPattern = Maps.uniqueIndex(all, messages -> messages.kind().pattern());
  }

  public Catalog kinds() {
    return kinds;
  }

  /** Reads a field that names a record of any kind. */
  public Supplier<RecordName> name(String field, String text, RequestValidator validator) {
    return validator.read(field, () -> kinds.name(text));
  }

  public KindMessages of(RecordName name) {
    return requireNonNull(byPattern.get(name.pattern()));
  }

  /**
   * The kind that a request such as {@code CreateOrderRequest} or {@code ListOrdersRequest} is for.
   */
  public KindMessages ofRequest(Descriptor request) {
    return byPattern.values().stream()
        .filter(
            kind -> request.getName().matches("[A-Z][a-z]+" + kind.type().getName() + "s?Request"))
        .findAny()
        .orElseThrow(
            () -> new IllegalArgumentException(request.getFullName() + " is for no known kind"));
  }

  public Record record(RecordView record) {
    KindMessages kind = of(record.revision().name());
    return Record.newBuilder()
        .setField(Record.getDescriptor().findFieldByName(kind.noun()), kind.message(record))
        .build();
  }

  public dev.holdfast.v1.Revision revision(JournalEntry entry) {
    Decision decision = entry.decision();
    return dev.holdfast.v1.Revision.newBuilder()
        .setRecord(record(new RecordView(requireNonNull(entry.revision()), ReservationView.VACANT)))
        .setOperator(decision.origin().operator().name())
        .setComment(decision.comment())
        .addAllChangedPaths(decision.changedPaths())
        .build();
  }

  public Event event(JournalEntry entry) {
    Event.Builder event = Event.newBuilder().setDecision(Replies.decision(entry.decision()));
    if (entry.revision() != null) {
      event.setRecord(
          record(new RecordView(entry.revision(), entry.decision().reservationAfter())));
    }
    return event.build();
  }
}
