/** The demo: stories played against a throw-away server, each checked as it is told. */
@NullMarked
package dev.holdfast.bootstrap.demo;

import org.jspecify.annotations.NullMarked;
