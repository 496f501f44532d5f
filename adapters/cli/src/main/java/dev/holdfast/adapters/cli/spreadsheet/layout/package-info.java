/** Which columns a kind of record has, and how a row's cells become its fields. */
@NullMarked
package dev.holdfast.adapters.cli.spreadsheet.layout;

import org.jspecify.annotations.NullMarked;
