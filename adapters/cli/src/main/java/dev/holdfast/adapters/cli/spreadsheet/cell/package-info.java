/** One cell: how it is written and read, and how a spreadsheet can damage it. */
@NullMarked
package dev.holdfast.adapters.cli.spreadsheet.cell;

import org.jspecify.annotations.NullMarked;
