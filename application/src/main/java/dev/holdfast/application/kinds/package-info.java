/** Applies a site's declarations. */
@NullMarked
package dev.holdfast.application.kinds;

import org.jspecify.annotations.NullMarked;
