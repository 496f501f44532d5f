package dev.holdfast.domain.order;

import dev.holdfast.domain.record.Field;
import dev.holdfast.domain.record.Fields;
import dev.holdfast.domain.record.Kind;
import dev.holdfast.domain.record.RecordName;
import dev.holdfast.domain.record.Text;
import dev.holdfast.domain.record.Violation;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A remark on an order. It is a record of its own, so adding one waits for nobody. */
public record OrderNote(String text) {

  public static final Field<OrderNote> TEXT =
      Field.required("text", OrderNote::new, OrderNote::text);

  public static final Kind<OrderNote> KIND =
      new Kind<>() {
        @Override
        public String pattern() {
          return "orders/ID/notes/ID";
        }

        @Override
        public OrderNote read(Fields fields) {
          return TEXT.get(fields);
        }

        @Override
        public Optional<Violation> check(@Nullable OrderNote before, OrderNote after) {
          return Optional.empty();
        }

        @Override
        public Optional<RecordName> parent(RecordName name, Fields fields) {
          String order = name.value().substring(0, name.value().lastIndexOf("/notes/"));
          return Optional.of(new RecordName(Order.KIND, order));
        }
      };

  public OrderNote {
    Text.required(10_000, text);
  }
}
