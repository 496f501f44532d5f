/** Reads records and their history. */
@NullMarked
package dev.holdfast.application.query;

import org.jspecify.annotations.NullMarked;
