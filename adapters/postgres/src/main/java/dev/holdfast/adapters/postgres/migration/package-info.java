/** Brings the schema up to date. */
@NullMarked
package dev.holdfast.adapters.postgres.migration;

import org.jspecify.annotations.NullMarked;
