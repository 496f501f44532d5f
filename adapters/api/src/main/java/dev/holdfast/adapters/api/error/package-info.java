/** Errors as callers see them. */
@NullMarked
package dev.holdfast.adapters.api.error;

import org.jspecify.annotations.NullMarked;
