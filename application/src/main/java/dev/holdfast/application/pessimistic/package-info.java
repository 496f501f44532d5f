/** The pessimistic use cases: reserve, renew, release, break and expire. */
@NullMarked
package dev.holdfast.application.pessimistic;

import org.jspecify.annotations.NullMarked;
