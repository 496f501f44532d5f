/** Who calls, what they may do, and how much they may ask. */
@NullMarked
package dev.holdfast.application.access;

import org.jspecify.annotations.NullMarked;
