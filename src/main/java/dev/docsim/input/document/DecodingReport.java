package dev.docsim.input.document;

import static org.apache.commons.lang3.StringUtils.substringAfter;
import static org.apache.commons.lang3.StringUtils.substringBefore;

import dev.docsim.Plural;
import java.io.Serializable;
import java.util.StringJoiner;

/**
 * What was uncertain in turning a document's bytes into text.
 *
 * @param guessedEncoding the file's encoding if it was guessed, otherwise empty. Only a table's first row has it
 * @param undecodable how many bytes became U+FFFD
 */
public record DecodingReport(String guessedEncoding, int undecodable) implements Serializable {
    public static final DecodingReport NONE = new DecodingReport("", 0);

    public DecodingReport plus(DecodingReport other) {
        String encoding = guessedEncoding.isEmpty() ? other.guessedEncoding : guessedEncoding;
        return other.equals(NONE) ? this : new DecodingReport(encoding, undecodable + other.undecodable);
    }

    /** The note in the {@code documents/} table; empty if nothing was uncertain. */
    public String describe() {
        StringJoiner text = new StringJoiner("; ");
        if (!guessedEncoding.isEmpty()) {
            text.add("its file's encoding was guessed to be " + guessedEncoding);
        }
        if (undecodable > 0) {
            text.add(Plural.of(undecodable, "undecodable byte") + " became U+FFFD");
        }
        return text.toString();
    }

    /** Encodes the report as a string that is usually empty, and so cheap to store for every document. */
    public String pack() {
        return equals(NONE) ? "" : undecodable + " " + guessedEncoding;
    }

    public static DecodingReport unpack(String packed) {
        return packed.isEmpty()
                ? NONE
                : new DecodingReport(substringAfter(packed, ' '), Integer.parseInt(substringBefore(packed, ' ')));
    }
}
