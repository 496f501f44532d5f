package dev.holdfast.adapters.api.declared;

import build.buf.validate.Ignore;
import build.buf.validate.Rule;
import com.google.protobuf.ByteString;
import com.google.protobuf.Descriptors.Descriptor;
import com.google.protobuf.Descriptors.EnumValueDescriptor;
import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.Message;
import dev.holdfast.adapters.api.declared.CustomConstraints.Check;
import dev.holdfast.adapters.api.declared.CustomConstraints.Demands;
import dev.holdfast.adapters.api.declared.CustomConstraints.MessageDemands;
import dev.holdfast.domain.record.InvalidValueException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Does the part of buf.validate that protovalidate would do without a limit. It runs a site's own
 * CEL on one record, and pays in advance for the standard rules that the library is about to check.
 */
record ConstraintWalk(Map<Descriptor, MessageDemands> byType, Work work, Findings findings) {
  /** The part is null for the record itself. */
  void message(Message message, @Nullable String part, Supplier<String> path) {
    MessageDemands demands = byType.get(message.getDescriptorForType());
    if (demands == null) {
      return;
    }
    work.spend(demands.steps());
    for (Check check : demands.checks()) {
      run(check, message, part == null ? check.part() : part, path);
    }
    for (Demands each : demands.fields()) {
      FieldDescriptor field = each.field();
      work.spend(each.steps());
      if (!field.hasPresence() || message.hasField(field)) {
        value(
            each,
            message.getField(field),
            part == null ? field.getName() : part,
            () -> part == null ? field.getName() : path.get() + "." + field.getName());
      }
    }
  }

  private void value(Demands demands, Object value, String part, Supplier<String> path) {
    FieldDescriptor field = demands.field();
    Ignore ignore = demands.rules().getIgnore();
    boolean mayBeZero = field.isRepeated() || !field.hasPresence();
    if (ignore == Ignore.IGNORE_ALWAYS
        || (ignore == Ignore.IGNORE_IF_ZERO_VALUE && mayBeZero && isZero(value))) {
      return;
    }
    if (value instanceof String text) {
      work.spendOnSearch(text.length(), demands.instructions());
    } else if (value instanceof ByteString bytes) {
      work.spendOnSearch(bytes.size(), demands.instructions());
    } else if (value instanceof Message wrapper) {
      work.spendOnSearch(wrapper.getSerializedSize(), demands.instructions());
    }
    for (Check check : demands.checks()) {
      run(check, ProtoValues.toCel(field, value), part, path);
    }
    if (value instanceof Message message) {
      message(message, part, path);
    } else if (value instanceof List<?> items) {
      for (int i = 0; i < items.size(); i++) {
        for (Demands inner : demands.inner()) {
          Message entry = field.isMapField() ? (Message) items.get(i) : null;
          Object key = entry == null ? i : entry.getField(demands.inner().get(0).field());
          work.spend(inner.steps());
          value(
              inner,
              entry == null ? items.get(i) : entry.getField(inner.field()),
              part,
              () -> path.get() + "[" + key + "]");
        }
      }
    }
  }

  private void run(Check check, Object value, String part, Supplier<String> path) {
    Rule rule = check.rule();
    try {
      Object result =
          check
              .expression()
              .evaluate(
                  name -> Optional.of(name.equals(Expression.THIS) ? value : Instant.now()), work);
      if (result instanceof String problem && !problem.isEmpty()) {
        findings.add(part, path, problem);
      } else if (result.equals(false)) {
        findings.add(
            part,
            path,
            rule.getMessage().isEmpty() ? "must meet " + rule.getExpression() : rule.getMessage());
      }
    } catch (InvalidValueException failure) {
      work.spend(Work.FAILURE_STEPS);
      findings.add(part, path, "could not be checked: " + failure.problem());
    }
  }

  private static boolean isZero(Object value) {
    return (value instanceof Number number && number.doubleValue() == 0)
        || (value instanceof EnumValueDescriptor choice && choice.getNumber() == 0)
        || (value instanceof Message message && message.getSerializedSize() == 0)
        || List.of("", false, ByteString.EMPTY, List.of()).contains(value);
  }
}
