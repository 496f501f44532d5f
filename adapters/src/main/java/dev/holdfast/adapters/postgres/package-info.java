/** The ports, on PostgreSQL. The SQL is in the mapper XML of the same package. */
@NullMarked
package dev.holdfast.adapters.postgres;

import org.jspecify.annotations.NullMarked;
