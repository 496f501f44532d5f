/** Operators' claims on records, and the rules for who may do what meanwhile. */
@NullMarked
package dev.holdfast.domain.reservation;

import org.jspecify.annotations.NullMarked;
