/** What is asked: units of work and their writes. */
@NullMarked
package dev.holdfast.domain.write;

import org.jspecify.annotations.NullMarked;
