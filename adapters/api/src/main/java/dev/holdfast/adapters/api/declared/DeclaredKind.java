package dev.holdfast.adapters.api.declared;

import com.google.protobuf.Descriptors.Descriptor;
import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.Descriptors.GenericDescriptor;
import com.google.protobuf.Message;
import dev.cel.common.types.CelType;
import dev.cel.common.types.StructTypeReference;
import dev.holdfast.adapters.api.message.KindMessages;
import dev.holdfast.domain.record.Fields;
import dev.holdfast.v1.KindOptions;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** What a declaration says of one kind, its own or a built-in one. */
final class DeclaredKind {
  private final KindMessages messages;
  private final KindOptions options;
  private final GenericDescriptor where;
  private final Set<String> stored;
  private final LastResult<Message> after = new LastResult<>();
  private final LastResult<Message> before = new LastResult<>();

  DeclaredKind(KindMessages messages, KindOptions options, GenericDescriptor where) {
    this.messages = messages;
    this.options = options;
    this.where = where;
    stored =
        messages.type().getFields().stream()
            .filter(field -> !messages.fillsIn(field))
            .map(FieldDescriptor::getName)
            .collect(Collectors.toUnmodifiableSet());
  }

  /** The pattern of a child's parent, or nothing for a top-level kind. */
  static String parentOf(String pattern) {
    return pattern.substring(
        0, Math.max(0, pattern.lastIndexOf('/', pattern.lastIndexOf('/') - 1)));
  }

  KindMessages messages() {
    return messages;
  }

  KindOptions options() {
    return options;
  }

  /** Where its options are written. */
  GenericDescriptor where() {
    return where;
  }

  String pattern() {
    return messages.kind().pattern();
  }

  Descriptor type() {
    return messages.type();
  }

  boolean isBuiltIn() {
    return !messages.isDeclared();
  }

  /** The names of its fields, without those that Holdfast fills in, such as the version. */
  Set<String> stored() {
    return stored;
  }

  List<FieldDescriptor> storedFields() {
    return type().getFields().stream().filter(field -> stored.contains(field.getName())).toList();
  }

  /** The message that {@code this} stands for. */
  Message after(Fields values) {
    return after.of(values, messages::content);
  }

  Message before(Fields values) {
    return before.of(values, messages::content);
  }

  CelType celType() {
    return StructTypeReference.create(type().getFullName());
  }

  /** Compiles an expression over {@code this} and the other variables. */
  Expression compile(Expressions expressions, String text, Map<String, CelType> others) {
    Map<String, CelType> variables = new HashMap<>(others);
    variables.put(Expression.THIS, celType());
    return requireStored(expressions.compile(text, type().getFile(), variables));
  }

  Expression requireStored(Expression expression) {
    expression
        .fieldsOf(type().getFullName())
        .forEach(
            field ->
                Report.check(
                    stored.contains(field),
                    "cannot read "
                        + field
                        + ", which Holdfast fills in after the rules are checked"));
    return expression;
  }

  Set<String> fieldsReadBy(Expression expression) {
    return expression.fieldsOfThis().orElse(stored);
  }
}
