/** Maps messages to domain values and back. */
@NullMarked
package dev.holdfast.adapters.api.message;

import org.jspecify.annotations.NullMarked;
