/** Notices that the database has gone back. */
@NullMarked
package dev.holdfast.adapters.postgres.lineage;

import org.jspecify.annotations.NullMarked;
