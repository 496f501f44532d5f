/** The pessimistic use cases: reserve, renew, release, break and expire. */
@NullMarked
package dev.holdfast.application.reserving;

import org.jspecify.annotations.NullMarked;
