/** What a kind of record is, as data. */
@NullMarked
package dev.holdfast.domain.kind;

import org.jspecify.annotations.NullMarked;
