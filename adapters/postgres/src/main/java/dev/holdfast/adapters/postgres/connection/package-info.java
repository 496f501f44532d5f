/** Finds the primary, and pools connections to it. */
@NullMarked
package dev.holdfast.adapters.postgres.connection;

import org.jspecify.annotations.NullMarked;
