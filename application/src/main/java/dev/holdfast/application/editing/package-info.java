/** The optimistic use cases: create, update, delete, restore and commit. */
@NullMarked
package dev.holdfast.application.editing;

import org.jspecify.annotations.NullMarked;
