/** Reads of current records, which skip the committer. */
@NullMarked
package dev.holdfast.application.reading;

import org.jspecify.annotations.NullMarked;
