/** The ports that only read. */
@NullMarked
package dev.holdfast.adapters.postgres.read;

import org.jspecify.annotations.NullMarked;
