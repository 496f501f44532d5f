/** The write port: a group's transaction. */
@NullMarked
package dev.holdfast.adapters.postgres.write;

import org.jspecify.annotations.NullMarked;
