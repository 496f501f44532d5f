package dev.holdfast.domain.record;

import java.text.Normalizer;
import java.util.Locale;

/** What holds for all of users' text. */
public final class Text {
  private Text() {}

  /** Returns the text if it can be stored as it is and has at most so many characters. */
  public static String upTo(int limit, String text) {
    int characters = 0;
    for (int i = 0; i < text.length(); characters++) {
      int character = text.codePointAt(i);
      // PostgreSQL stores neither, and would abort the whole group over one.
      if (character == 0
          || (character >= Character.MIN_SURROGATE && character <= Character.MAX_SURROGATE)) {
        throw new InvalidValueException("must be Unicode text without NUL characters");
      }
      if (characters == limit) {
        throw new InvalidValueException("must have at most " + limit + " characters");
      }
      i += Character.charCount(character);
    }
    return text;
  }

  /** As {@link #upTo}, for text that must not be blank. */
  public static String required(int limit, String text) {
    if (text.isBlank()) {
      throw new InvalidValueException("is required");
    }
    return upTo(limit, text);
  }

  /** The form in which texts that differ only in case or in how accents are encoded are equal. */
  public static String fold(String text) {
    // Upper case last: lower case depends on what follows a letter, so a prefix would fold apart.
    String upper = text.toLowerCase(Locale.ROOT).toUpperCase(Locale.ROOT);
    // The capital of i is İ in Turkish, and I elsewhere.
    return composed(composed(upper).replace('İ', 'I'));
  }

  private static String composed(String text) {
    return Normalizer.normalize(text, Normalizer.Form.NFC);
  }
}
