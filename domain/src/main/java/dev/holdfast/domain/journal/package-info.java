/** What is kept of each decision. */
@NullMarked
package dev.holdfast.domain.journal;

import org.jspecify.annotations.NullMarked;
