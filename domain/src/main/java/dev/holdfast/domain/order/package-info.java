/** Orders, their notes, and their rules. */
@NullMarked
package dev.holdfast.domain.order;

import org.jspecify.annotations.NullMarked;
