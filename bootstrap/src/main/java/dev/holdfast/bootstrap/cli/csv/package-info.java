/** The commands import and export: spreadsheets as one more offline edit. */
@NullMarked
package dev.holdfast.bootstrap.cli.csv;

import org.jspecify.annotations.NullMarked;
