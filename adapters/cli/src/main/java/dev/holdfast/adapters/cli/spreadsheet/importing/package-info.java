/** The command import: each row is compared with its record, written, and reported. */
@NullMarked
package dev.holdfast.adapters.cli.spreadsheet.importing;

import org.jspecify.annotations.NullMarked;
