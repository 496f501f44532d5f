/** What all kinds of record share: names, versions, and fields with their diff and merge. */
@NullMarked
package dev.holdfast.domain.record;

import org.jspecify.annotations.NullMarked;
