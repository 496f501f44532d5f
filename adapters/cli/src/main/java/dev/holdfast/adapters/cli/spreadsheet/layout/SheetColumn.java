package dev.holdfast.adapters.cli.spreadsheet.layout;

import static java.util.stream.Collectors.joining;

import com.google.protobuf.Descriptors.FieldDescriptor;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A column of a file.
 *
 * @param field the record's top-level field that it shows
 * @param key in a map or a keyed list, the key of its entry or item
 * @param parts the fields that lead from there to its value, if that is nested
 */
public record SheetColumn(
    String name, String field, Form form, @Nullable String key, List<FieldDescriptor> parts) {
  public static final SheetColumn ID = new SheetColumn("id", "name", Form.ID, null, List.of());
  public static final SheetColumn VERSION =
      new SheetColumn("version", "version", Form.VERSION, null, List.of());

  /** The key of a column that stands for those of every key. */
  static final String ANY_KEY = "KEY";

  private static final Pattern QUOTED = Pattern.compile("`(.*)`", Pattern.DOTALL);

  /** How a value stands in its cell. */
  public enum Form {
    ID,
    VERSION,
    TEXT,
    /** Text around which spaces mean nothing. */
    WORD,
    /** Another record's id, without its collection. */
    REFERENCE,
    AMOUNT,
    CURRENCY,
    ENUM,
    NUMBER,
    TRUTH,
    BYTES,
    DATE,
    TIMESTAMP,
    JSON
  }

  /** What follows the key in the name of a column for {@link #ANY_KEY}, such as ".city". */
  String suffix() {
    return name.substring(field.length() + 1 + ANY_KEY.length());
  }

  /** The column of one key, from that for {@link #ANY_KEY}. */
  SheetColumn withKey(String key) {
    // A dot would blur where the key ends.
    boolean blurred = key.contains(".") && (form == Form.AMOUNT || !suffix().isEmpty());
    return new SheetColumn(field + "." + spell(key, blurred) + suffix(), field, form, key, parts);
  }

  /**
   * A key with spaces at its ends stands in backticks, as in a mask, or a header would lose them.
   */
  private static String spell(String key, boolean quoted) {
    boolean plain = !quoted && !key.isEmpty() && key.equals(key.strip()) && !key.startsWith("`");
    return plain ? key : "`" + key.replace("`", "``") + "`";
  }

  /** A key as a header has it, perhaps in backticks. */
  static String unquote(String key) {
    Matcher quoted = QUOTED.matcher(key);
    return quoted.matches() ? quoted.group(1).replace("``", "`") : key;
  }

  /** What an update mask calls the field, entry or item that holds the value. */
  public String maskPath() {
    return key == null ? field : field + "." + spell(key, false);
  }

  /** What an error from the service calls the value. */
  public String path() {
    return maskPath()
        + parts.stream().map(part -> "." + part.getName()).collect(joining())
        + (form == Form.CURRENCY ? ".currency_code" : "");
  }

  /** Whether a workbook has numbers in it, and not text. */
  public boolean numeric() {
    return form == Form.VERSION || form == Form.AMOUNT || form == Form.NUMBER;
  }
}
