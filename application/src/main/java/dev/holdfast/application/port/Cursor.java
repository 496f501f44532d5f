package dev.holdfast.application.port;

/**
 * A place in the feed.
 *
 * @param position of a group
 * @param stamp of that position. A database restored from a backup gives the position out again,
 *     with another stamp.
 * @param seq the last of the group's entries that lies behind
 */
public record Cursor(long position, long stamp, int seq) {
  public static final Cursor START = endOf(0, 0);

  public static Cursor endOf(long position, long stamp) {
    return new Cursor(position, stamp, Integer.MAX_VALUE);
  }
}
