package dev.holdfast.adapters.api.declared;

import build.buf.protovalidate.Validator;
import build.buf.protovalidate.ValidatorFactory;
import build.buf.protovalidate.exceptions.ValidationException;
import build.buf.validate.FieldPathElement;
import build.buf.validate.FieldRules;
import build.buf.validate.MessageOneofRule;
import build.buf.validate.MessageRules;
import build.buf.validate.ValidateProto;
import com.google.common.base.Suppliers;
import com.google.protobuf.DescriptorProtos.FileDescriptorProto;
import com.google.protobuf.Descriptors.Descriptor;
import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.Descriptors.OneofDescriptor;
import com.google.protobuf.DynamicMessage;
import com.google.protobuf.InvalidProtocolBufferException;
import com.google.protobuf.Message;
import dev.holdfast.domain.kind.Budget;
import dev.holdfast.domain.kind.Proposal;
import dev.holdfast.domain.kind.Rule;
import dev.holdfast.domain.record.InvalidValueException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/**
 * Makes rules of a declaration's buf.validate options. There is one for each top-level field, so a
 * stored value that breaks a newer constraint holds up only a save that changes it.
 */
final class Constraints {
  private final Report report;
  private final CustomConstraints custom;
  private final Supplier<Validator> validator =
      Suppliers.memoize(() -> ValidatorFactory.newBuilder().build());

  /** The library would run a site's CEL without any limit, so it gets the files without that. */
  private final Supplier<SiteFiles> withoutCel;

  Constraints(SiteFiles site, Expressions expressions, Regexes regexes, Report report) {
    this.report = report;
    custom = new CustomConstraints(expressions, regexes, report);
    withoutCel =
        Suppliers.memoize(() -> site.edited(file -> (FileDescriptorProto) dropCel(file), report));
  }

  List<Rule> rulesOf(DeclaredKind kind) {
    List<Descriptor> types = KindFinder.messagesIn(kind.type());
    if (types.stream().noneMatch(Constraints::hasOptions) || !custom.learn(types)) {
      return List.of();
    }
    Descriptor plain =
        withoutCel
            .get()
            .messages()
            .filter(type -> type.getFullName().equals(kind.type().getFullName()))
            .findAny()
            .orElseThrow();
    try {
      validator.get().validate(DynamicMessage.getDefaultInstance(plain));
    } catch (ValidationException | RuntimeException wrong) {
      report.add(kind.type(), "buf.validate: " + wrong.getMessage());
      return List.of();
    }
    LastResult<Findings> findings = new LastResult<>();
    Function<Proposal, Findings> checked =
        save ->
            findings.of(save.after(), values -> check(kind.after(values), plain, save.budget()));
    List<Rule> rules = new ArrayList<>();
    partsOf(kind)
        .forEach(
            (part, fields) ->
                rules.add(new Rule(fields, Set.of(), save -> checked.apply(save).in(part))));
    return rules;
  }

  /** The fields that each part of a kind reads, by the name that its violations are found under. */
  private Map<String, Set<String>> partsOf(DeclaredKind kind) {
    Map<String, Set<String>> parts = new LinkedHashMap<>();
    for (FieldDescriptor field : kind.type().getFields()) {
      if (hasOptions(field)
          || (field.getJavaType() == FieldDescriptor.JavaType.MESSAGE
              && KindFinder.messagesIn(field.getMessageType()).stream()
                  .anyMatch(Constraints::hasOptions))) {
        parts.put(field.getName(), Set.of(field.getName()));
      }
    }
    for (OneofDescriptor oneof : kind.type().getRealOneofs()) {
      parts.put(
          oneof.getName(),
          oneof.getFields().stream().map(FieldDescriptor::getName).collect(Collectors.toSet()));
    }
    for (MessageOneofRule oneof :
        kind.type().getOptions().getExtension(ValidateProto.message).getOneofList()) {
      parts.put(String.join(", ", oneof.getFieldsList()), Set.copyOf(oneof.getFieldsList()));
    }
    parts.putAll(custom.partsOf(kind));
    parts.values().stream()
        .flatMap(Set::stream)
        .filter(name -> !kind.stored().contains(name))
        .forEach(
            name ->
                report.add(
                    kind.type().findFieldByName(name),
                    "buf.validate cannot check a field that Holdfast fills in"));
    return parts;
  }

  private Findings check(Message record, Descriptor plain, Budget budget) {
    Findings findings = new Findings();
    try {
      custom.check(record, findings, budget);
      Message same =
          plain.equals(record.getDescriptorForType())
              ? record
              : DynamicMessage.parseFrom(plain, record.toByteString());
      validator.get().validate(same).getViolations().forEach(each -> add(each.toProto(), findings));
    } catch (InvalidValueException overLimit) {
      findings.fail(overLimit.problem());
    } catch (ValidationException | InvalidProtocolBufferException | RuntimeException failure) {
      // The library's words may quote a stored value.
      findings.fail("a value is not one that its constraint can judge");
    }
    return findings;
  }

  private static void add(build.buf.validate.Violation violation, Findings findings) {
    List<FieldPathElement> path = violation.getField().getElementsList();
    String message = violation.getMessage();
    // Only a message's oneof rule has no path, and its words name its fields.
    String part =
        path.isEmpty()
            ? message.replaceFirst("^(only )?one of (.*) (can|must) be set$", "$2")
            : path.get(0).getFieldName();
    findings.add(
        part, () -> path.stream().map(Constraints::text).collect(Collectors.joining(".")), message);
  }

  private static String text(FieldPathElement step) {
    FieldDescriptor subscript =
        step.getOneofFieldDescriptor(FieldPathElement.getDescriptor().getRealOneofs().get(0));
    return step.getFieldName() + (subscript == null ? "" : "[" + step.getField(subscript) + "]");
  }

  private static boolean hasOptions(Descriptor type) {
    return type.getOptions().hasExtension(ValidateProto.message)
        || type.getFields().stream().anyMatch(Constraints::hasOptions)
        || type.getOneofs().stream()
            .anyMatch(oneof -> oneof.getOptions().hasExtension(ValidateProto.oneof));
  }

  private static boolean hasOptions(FieldDescriptor field) {
    return field.getOptions().hasExtension(ValidateProto.field);
  }

  private static Message dropCel(Message message) {
    Message.Builder copy = message.toBuilder();
    boolean rules = message instanceof FieldRules || message instanceof MessageRules;
    message
        .getAllFields()
        .forEach(
            (field, value) -> {
              if (rules && field.getName().startsWith("cel")) {
                copy.clearField(field);
              } else if (value instanceof Message inner) {
                copy.setField(field, dropCel(inner));
              } else if (field.getJavaType() == FieldDescriptor.JavaType.MESSAGE) {
                copy.setField(
                    field,
                    ((List<?>) value).stream().map(each -> dropCel((Message) each)).toList());
              }
            });
    return copy.build();
  }
}
