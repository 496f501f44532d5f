/** Stores a site's declarations, and fits them to what is stored. */
@NullMarked
package dev.holdfast.adapters.postgres.kinds;

import org.jspecify.annotations.NullMarked;
