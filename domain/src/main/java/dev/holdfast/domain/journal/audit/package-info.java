/** Deciding the journal again. */
@NullMarked
package dev.holdfast.domain.journal.audit;

import org.jspecify.annotations.NullMarked;
