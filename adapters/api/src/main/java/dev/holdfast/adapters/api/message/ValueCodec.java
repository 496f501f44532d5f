package dev.holdfast.adapters.api.message;

import static java.util.Objects.requireNonNull;

import com.google.common.base.CaseFormat;
import com.google.common.collect.ImmutableBiMap;
import com.google.protobuf.Descriptors.EnumDescriptor;
import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.Message;
import dev.holdfast.domain.record.InvalidValueException;
import dev.holdfast.domain.record.Money;
import java.util.Optional;
import java.util.function.Function;

/** One value between its field in a message and the text that is stored. */
record ValueCodec(Function<Object, String> toText, Function<String, Object> toValue) {

  static ValueCodec of(FieldDescriptor field) {
    if (field.getJavaType() == FieldDescriptor.JavaType.STRING) {
      return new ValueCodec(String.class::cast, text -> text);
    }
    if (field.getJavaType() == FieldDescriptor.JavaType.ENUM) {
      return of(field.getEnumType());
    }
    if (field.getJavaType() == FieldDescriptor.JavaType.MESSAGE
        && field.getMessageType().equals(com.google.type.Money.getDescriptor())) {
      return new ValueCodec(
          value -> WellKnown.money((Message) value).toString(),
          text -> WellKnown.message(Money.parse(text)));
    }
    throw new IllegalArgumentException(field.getFullName() + " has a type that cannot be stored");
  }

  /** PAYMENT_STATUS_PAID is stored as PAID. The value 0 stands for none. */
  private static ValueCodec of(EnumDescriptor type) {
    String prefix = CaseFormat.UPPER_CAMEL.to(CaseFormat.UPPER_UNDERSCORE, type.getName()) + "_";
    ImmutableBiMap<String, Object> values =
        type.getValues().stream()
            .skip(1)
            .collect(
                ImmutableBiMap.toImmutableBiMap(
                    value -> value.getName().replaceFirst("^" + prefix, ""), value -> value));
    return new ValueCodec(
        value ->
            Optional.ofNullable(values.inverse().get(value))
                .orElseThrow(() -> new InvalidValueException("must be one of " + values.keySet())),
        text -> requireNonNull(values.get(text)));
  }
}
