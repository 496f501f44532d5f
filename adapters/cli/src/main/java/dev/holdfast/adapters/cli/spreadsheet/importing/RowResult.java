package dev.holdfast.adapters.cli.spreadsheet.importing;

import dev.holdfast.adapters.cli.spreadsheet.cell.RowFault;
import dev.holdfast.v1.WriteResult;
import java.util.List;

/** What came of one row. */
sealed interface RowResult {
  /** A row that was refused here, without a word from the service. */
  record Unsent(long line, List<RowFault> faults) implements RowResult {}

  /**
   * A row that was sent.
   *
   * @param changes what the row asks for, which happened only if the service saved it
   */
  record Answered(long line, boolean creates, List<CellChange> changes, WriteResult answer)
      implements RowResult {}
}
