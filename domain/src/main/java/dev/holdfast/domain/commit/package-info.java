/** Units of work, and the pure policies that decide them. */
@NullMarked
package dev.holdfast.domain.commit;

import org.jspecify.annotations.NullMarked;
