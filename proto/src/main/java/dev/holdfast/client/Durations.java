package dev.holdfast.client;

import java.time.Duration;

/** Java's durations to and from protobuf's, which is all that protobuf-java-util would be for. */
final class Durations {
  private Durations() {}

  static Duration fromProto(com.google.protobuf.Duration duration) {
    return Duration.ofSeconds(duration.getSeconds(), duration.getNanos());
  }

  static com.google.protobuf.Duration toProto(Duration duration) {
    return com.google.protobuf.Duration.newBuilder()
        .setSeconds(duration.toSeconds())
        .setNanos(duration.toNanosPart())
        .build();
  }
}
