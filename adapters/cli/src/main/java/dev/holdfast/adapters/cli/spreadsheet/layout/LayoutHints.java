package dev.holdfast.adapters.cli.spreadsheet.layout;

import java.util.Map;
import java.util.Set;

/**
 * What a kind's descriptor does not say about its columns.
 *
 * @param trimmed the text fields around which spaces mean nothing
 * @param references for each field that names another record, that record's collection
 * @param defaults by column, the value that the service gives to a blank cell
 * @param ruleColumns for each rule, the column to change when it is broken
 */
public record LayoutHints(
    Set<String> trimmed,
    Map<String, String> references,
    Map<String, String> defaults,
    Map<String, String> ruleColumns) {
  public static final LayoutHints NONE = new LayoutHints(Set.of(), Map.of(), Map.of(), Map.of());
}
