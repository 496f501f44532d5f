/** Reads and writes CSV files and .xlsx workbooks. */
@NullMarked
package dev.holdfast.adapters.cli.spreadsheet.file;

import org.jspecify.annotations.NullMarked;
