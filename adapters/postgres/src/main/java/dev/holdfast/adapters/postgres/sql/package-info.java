/** Runs statements, and reads their rows. */
@NullMarked
package dev.holdfast.adapters.postgres.sql;

import org.jspecify.annotations.NullMarked;
