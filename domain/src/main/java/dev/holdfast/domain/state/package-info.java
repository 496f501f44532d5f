/** A record together with its reservation. */
@NullMarked
package dev.holdfast.domain.state;

import org.jspecify.annotations.NullMarked;
