package dev.holdfast.adapters.cli.spreadsheet.cell;

import java.math.BigDecimal;
import java.math.MathContext;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.dhatim.fastexcel.reader.CellType;
import org.jspecify.annotations.Nullable;

/** A cell as it stands in a workbook. */
public final class XlsxCell {
  /** How many digits of a number a spreadsheet keeps. Any further ones are noise. */
  public static final int DIGITS = 15;

  /** The most characters that Excel keeps in a cell. */
  public static final int MAX_LENGTH = 32_767;

  /** The format spells what XML cannot hold as _x001B_, and the library leaves that to us. */
  private static final Pattern ESCAPED = Pattern.compile("_x(\\p{XDigit}{4})_");

  private static final Pattern TO_ESCAPE =
      Pattern.compile("[\\x00-\\x08\\x0B-\\x1F\\uFFFE\\uFFFF]|_(?=[xX]\\p{XDigit})");

  /** The parts of a number format that stand for themselves, or for a colour or a currency. */
  private static final Pattern LITERALS = Pattern.compile("\"[^\"]*+\"|[\\\\_*].|\\[[^]]*+]");

  private static final Pattern DATE_FORMAT = Pattern.compile("(?i)[yd]|mmm");
  private static final Pattern TIME_FORMAT = Pattern.compile("(?i)[hms]");

  /** These show 0.5 as 50% or 1/2, and 7 as 007. */
  private static final Pattern DISGUISING_FORMAT = Pattern.compile("[%/]|^[^.]*00");

  private XlsxCell() {}

  public static String escape(String text) {
    return TO_ESCAPE
        .matcher(text)
        .replaceAll(found -> "_x%04X_".formatted((int) found.group().charAt(0)));
  }

  public static String unescape(String text) {
    return ESCAPED
        .matcher(text)
        .replaceAll(
            found ->
                Matcher.quoteReplacement(Character.toString(Integer.parseInt(found.group(1), 16))));
  }

  /** A formula counts as the result that was saved with it. */
  public static Cell read(org.dhatim.fastexcel.reader.Cell cell) {
    Object value = cell.getValue();
    boolean formula = cell.getType() == CellType.FORMULA;
    if (formula && value == null && !isEmptyResult(cell)) {
      return unusable("is a formula without a result. Open the file in a spreadsheet and save it.");
    }
    if (cell.getType() == CellType.ERROR || (formula && CellDamage.isErrorValue(cell.getText()))) {
      return unusable("shows the error " + RowFault.quote(cell.getText()) + ". Correct it.");
    }
    if (value instanceof BigDecimal number) {
      return number(cell, number.round(new MathContext(DIGITS)).stripTrailingZeros());
    }
    if (value instanceof Boolean truth) {
      return new Cell(truth ? "TRUE" : "FALSE", Cell.Content.UNTYPED);
    }
    String text = unescape(cell.getText());
    return text.isBlank() ? Cell.BLANK : Cell.text(text);
  }

  /**
   * A result that was never calculated is saved as empty too, so the formula must have "" in it.
   */
  private static boolean isEmptyResult(org.dhatim.fastexcel.reader.Cell cell) {
    return "".equals(cell.getRawValue())
        && Objects.toString(cell.getFormula(), "").contains("\"\"");
  }

  private static Cell number(org.dhatim.fastexcel.reader.Cell cell, BigDecimal number) {
    String format =
        LITERALS.matcher(Objects.toString(cell.getDataFormatString(), "")).replaceAll("");
    if (number.precision() - number.scale() > DIGITS || number.scale() > 2 * DIGITS) {
      return unusable(
          "is the number %s, which may have lost digits. Format the cell as text and type it again."
              .formatted(number));
    }
    boolean time = TIME_FORMAT.matcher(format).find();
    if (DATE_FORMAT.matcher(format).find()
        || (time && number.compareTo(BigDecimal.ONE) < 0)
        || isBuiltInDate(cell.getDataFormatId())) {
      return date(cell.asDate(), number);
    }
    if (time || DISGUISING_FORMAT.matcher(format).find()) {
      return unusable(
          "is the number %s, shown in the format %s. Format the cell as text and type it again."
              .formatted(number.toPlainString(), RowFault.quote(format)));
    }
    return new Cell(number.toPlainString(), Cell.Content.NUMBER);
  }

  /** East Asian versions of Excel have date formats that are saved by their number alone. */
  private static boolean isBuiltInDate(@Nullable Integer format) {
    return format != null && ((format >= 27 && format <= 36) || (format >= 50 && format <= 58));
  }

  private static Cell date(LocalDateTime date, BigDecimal days) {
    Object shown =
        days.compareTo(BigDecimal.ONE) < 0
            ? date.toLocalTime()
            : date.toLocalTime().equals(LocalTime.MIDNIGHT) ? date.toLocalDate() : date;
    return new Cell(shown.toString(), Cell.Content.UNTYPED);
  }

  private static Cell unusable(String why) {
    return new Cell(why, Cell.Content.UNUSABLE);
  }
}
