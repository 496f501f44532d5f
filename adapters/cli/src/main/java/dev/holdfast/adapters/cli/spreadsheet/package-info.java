/** Records as the rows of a spreadsheet, and the command export. */
@NullMarked
package dev.holdfast.adapters.cli.spreadsheet;

import org.jspecify.annotations.NullMarked;
