/** The data folder: the signing key and the embedded PostgreSQL. */
@NullMarked
package dev.holdfast.bootstrap.embeddeddb;

import org.jspecify.annotations.NullMarked;
