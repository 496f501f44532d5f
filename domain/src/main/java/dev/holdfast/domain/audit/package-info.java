/** Deciding the journal again. */
@NullMarked
package dev.holdfast.domain.audit;

import org.jspecify.annotations.NullMarked;
