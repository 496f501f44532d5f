package dev.holdfast.adapters.cli.spreadsheet.layout;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.ImmutableList;
import com.google.protobuf.Descriptors.Descriptor;
import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.Descriptors.FieldDescriptor.JavaType;
import dev.holdfast.adapters.cli.FieldValues;
import dev.holdfast.adapters.cli.ValueText;
import dev.holdfast.adapters.cli.spreadsheet.layout.SheetColumn.Form;
import dev.holdfast.client.RecordFields;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Works out a kind's columns from its descriptor. */
final class ColumnPlan {
  /** Deeper messages are JSON, so that one that contains itself has an end. */
  private static final int MAX_DEPTH = 3;

  private static final int MAX_COLUMNS = 5_000;

  private final List<SheetColumn> columns =
      new ArrayList<>(List.of(SheetColumn.ID, SheetColumn.VERSION));
  private final Set<String> taken = new HashSet<>(Set.of("id", "version"));
  private final Descriptor kind;
  private final LayoutHints hints;

  private ColumnPlan(Descriptor kind, LayoutHints hints) {
    this.kind = kind;
    this.hints = hints;
  }

  /** A map or a keyed list gets those for {@link SheetColumn#ANY_KEY}. */
  static List<SheetColumn> of(Descriptor kind, LayoutHints hints) {
    ColumnPlan plan = new ColumnPlan(kind, hints);
    kind.getFields().stream().filter(field -> !RecordFields.isFilledIn(field)).forEach(plan::add);
    return plan.columns;
  }

  /** Items that have nothing but their key would have no column. */
  static @Nullable FieldDescriptor keyOf(FieldDescriptor field) {
    return RecordFields.key(field)
        .filter(key -> key.getContainingType().getFields().size() > 1)
        .orElse(null);
  }

  private void add(FieldDescriptor field) {
    FieldDescriptor key = keyOf(field);
    if (key == null) {
      add(field, null, List.of(), field);
    } else if (field.isMapField()) {
      add(field, SheetColumn.ANY_KEY, List.of(), FieldValues.valueOf(field));
    } else {
      field.getMessageType().getFields().stream()
          .filter(part -> !part.equals(key))
          .forEach(part -> add(field, SheetColumn.ANY_KEY, List.of(part), part));
    }
  }

  private void add(
      FieldDescriptor field,
      @Nullable String key,
      List<FieldDescriptor> parts,
      FieldDescriptor value) {
    Form form = formOf(value);
    if (form == Form.JSON && hasColumnsForParts(value) && parts.size() < MAX_DEPTH) {
      for (FieldDescriptor part : value.getMessageType().getFields()) {
        add(
            field,
            key,
            ImmutableList.<FieldDescriptor>builder().addAll(parts).add(part).build(),
            part);
      }
      return;
    }
    String name =
        field.getName()
            + (key == null ? "" : "." + key)
            + parts.stream().map(part -> "." + part.getName()).collect(joining());
    if (value.equals(field) && form == Form.TEXT && hints.references().containsKey(name)) {
      form = Form.REFERENCE;
    } else if (hints.trimmed().contains(name)) {
      form = Form.WORD;
    }
    String own = form == Form.REFERENCE ? name + "_id" : name;
    add(new SheetColumn(unique(own), field.getName(), form, key, parts));
    if (form == Form.AMOUNT) {
      String currency =
          value.equals(field) && hasOneAmount()
              ? "currency"
              : name + (key != null && parts.isEmpty() ? ".currency" : "_currency");
      add(new SheetColumn(unique(currency), field.getName(), Form.CURRENCY, key, parts));
    }
  }

  private void add(SheetColumn column) {
    if (columns.size() == MAX_COLUMNS) {
      throw new SheetException(
          kind.getFullName() + " has more than " + MAX_COLUMNS + " values, too many for columns.");
    }
    columns.add(column);
  }

  /** As for a field that is itself called "id". */
  private String unique(String name) {
    return taken.add(name) ? name : unique(name + "_");
  }

  private boolean hasOneAmount() {
    return kind.findFieldByName("currency") == null
        && kind.getFields().stream().filter(field -> formOf(field) == Form.AMOUNT).count() == 1;
  }

  /** Protobuf's own types, such as Duration, have a form of their own in JSON. */
  private static boolean hasColumnsForParts(FieldDescriptor field) {
    return !field.isRepeated()
        && field.getJavaType() == JavaType.MESSAGE
        && !field.getMessageType().getFields().isEmpty()
        && !field.getMessageType().getFullName().startsWith("google.protobuf.");
  }

  static Form formOf(FieldDescriptor field) {
    if (field.isRepeated()) {
      return Form.JSON;
    }
    return switch (field.getJavaType()) {
      case STRING -> Form.TEXT;
      case INT, LONG, FLOAT, DOUBLE -> Form.NUMBER;
      case BOOLEAN -> Form.TRUTH;
      case BYTE_STRING -> Form.BYTES;
      case ENUM -> Form.ENUM;
      case MESSAGE ->
          switch (field.getMessageType().getFullName()) {
            case ValueText.MONEY -> Form.AMOUNT;
            case ValueText.DATE -> Form.DATE;
            case ValueText.TIMESTAMP -> Form.TIMESTAMP;
            default -> Form.JSON;
          };
    };
  }
}
