/** Checks what is stored against its evidence. */
@NullMarked
package dev.holdfast.application.verify;

import org.jspecify.annotations.NullMarked;
