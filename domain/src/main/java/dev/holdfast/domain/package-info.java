/** Values and pure policies, on the JDK alone: no clock, no I/O. */
@NullMarked
package dev.holdfast.domain;

import org.jspecify.annotations.NullMarked;
