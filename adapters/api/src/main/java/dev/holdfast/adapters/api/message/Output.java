package dev.holdfast.adapters.api.message;

import dev.holdfast.domain.state.RecordView;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A field that Holdfast fills in, where a kind's message has it.
 *
 * @param type as a .proto file spells it
 * @param value gives null for nothing
 */
record Output(String type, Function<RecordView, @Nullable Object> value) {
  private static final String TIME = "google.protobuf.Timestamp";

  static final List<String> REQUIRED = List.of("name", "version");

  static final Output AUTHOR = new Output("string", record -> record.revision().updatedBy().name());

  static final Map<String, Output> BY_NAME =
      Map.of(
          "name", new Output("string", record -> record.revision().name().value()),
          "version", new Output("int64", record -> record.revision().version().number()),
          "create_time",
              new Output(TIME, record -> WellKnown.message(record.revision().createTime())),
          "update_time",
              new Output(TIME, record -> WellKnown.message(record.revision().updateTime())),
          "updated_by", AUTHOR,
          "delete_time", new Output(TIME, Output::deleteTime),
          "reservation", new Output("holdfast.v1.Reservation", Output::reservation));

  private static @Nullable Object deleteTime(RecordView record) {
    return record.revision().deleted() ? WellKnown.message(record.revision().updateTime()) : null;
  }

  private static @Nullable Object reservation(RecordView record) {
    return record.reservationView().isVacant() ? null : Replies.reservation(record);
  }
}
