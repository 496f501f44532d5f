package dev.holdfast.domain.order;

import dev.holdfast.domain.kind.Field;
import dev.holdfast.domain.kind.Kind;
import dev.holdfast.domain.record.Text;
import java.util.List;

/** A remark on an order. It is a record of its own, so adding one waits for nobody. */
public record OrderNote(String text) {

  public static final Kind KIND =
      new Kind(
          "orders/ID/notes/ID",
          List.of(Field.of("text", OrderNote::new, Field.Presence.REQUIRED)),
          List.of());

  public OrderNote {
    Text.required(10_000, text);
  }
}
