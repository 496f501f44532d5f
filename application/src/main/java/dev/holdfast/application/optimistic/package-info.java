/** The optimistic use cases: create, update, delete, restore and commit. */
@NullMarked
package dev.holdfast.application.optimistic;

import org.jspecify.annotations.NullMarked;
