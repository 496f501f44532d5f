/** Domain values as the columns hold them. */
@NullMarked
package dev.holdfast.adapters.postgres.format;

import org.jspecify.annotations.NullMarked;
