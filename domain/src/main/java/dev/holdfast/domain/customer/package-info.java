/** Customers and their rules. */
@NullMarked
package dev.holdfast.domain.customer;

import org.jspecify.annotations.NullMarked;
