/** Bearer tokens: who is calling, and what they may do. */
@NullMarked
package dev.holdfast.adapters.api.token;

import org.jspecify.annotations.NullMarked;
