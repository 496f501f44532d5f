package dev.holdfast.adapters.postgres.kinds;

/**
 * A kind's pattern as SQL takes it.
 *
 * @param top its top-level collection
 * @param regex matches its names, and none of another kind
 */
record NamePattern(String top, String regex) {
  /** The characters of an id, so that a name that was misspelt by hand is of no kind. */
  private static final String ID = "[A-Za-z0-9][A-Za-z0-9._-]*";

  static NamePattern of(String pattern) {
    return new NamePattern(
        pattern.substring(0, pattern.indexOf('/')),
        "^" + pattern.replace(".", "[.]").replaceAll("/ID(?=/|$)", "/" + ID) + "$");
  }
}
