package dev.holdfast.adapters.cli.spreadsheet.layout;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A column of a file.
 *
 * @param field the record's field that it shows
 * @param key in a map field, the key of its entry
 */
public record SheetColumn(String name, String field, Form form, @Nullable String key) {
  public static final SheetColumn ID = new SheetColumn("id", "name", Form.ID, null);
  public static final SheetColumn VERSION =
      new SheetColumn("version", "version", Form.VERSION, null);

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
    MAP_ENTRY
  }

  /**
   * A key with spaces at its ends stands in backticks, as in a mask, or a header would lose them.
   */
  static SheetColumn entry(String map, String key) {
    boolean plain = key.equals(key.strip()) && !key.startsWith("`");
    String name = map + "." + (plain ? key : "`" + key.replace("`", "``") + "`");
    return new SheetColumn(name, map, Form.MAP_ENTRY, key);
  }

  /** The column for a key as a header has it, perhaps in backticks. */
  static SheetColumn entryWritten(String map, String key) {
    Matcher quoted = QUOTED.matcher(key);
    return entry(map, quoted.matches() ? quoted.group(1).replace("``", "`") : key);
  }

  /** What an update mask, or an error from the service, calls the value. */
  public String path() {
    return form == Form.CURRENCY ? field + ".currency_code" : key == null ? field : name;
  }

  /** Whether a workbook has numbers in it, and not text. */
  public boolean numeric() {
    return form == Form.VERSION || form == Form.AMOUNT;
  }
}
