package dev.docsim.meaning;

import java.io.Serializable;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Iterator;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.roaringbitmap.RoaringBitmap;

/**
 * Which documents have each term.
 *
 * @param documents N, the number of documents that have any term
 * @param byKey for each term's key, its documents' numbers
 */
public record Occurrences(int documents, Map<String, RoaringBitmap> byKey) implements Serializable {
    /** For the similarities that need no corpus. */
    public static final Occurrences NONE = new Occurrences(0, Map.of());

    /** Indexes documents, each given as its terms' indices into {@code keys}. */
    public static Occurrences of(String[] keys, Stream<int[]> documents) {
        Map<String, RoaringBitmap> byKey = new HashMap<>();
        int count = 0;
        for (Iterator<int[]> each = documents.filter(terms -> terms.length > 0).iterator(); each.hasNext(); count++) {
            for (int term : each.next()) {
                byKey.computeIfAbsent(keys[term], unknown -> new RoaringBitmap())
                        .add(count);
            }
        }
        return new Occurrences(count, byKey);
    }

    /** The same documents, with only these terms. */
    public Occurrences only(String[] keys) {
        return new Occurrences(
                documents,
                Arrays.stream(keys).filter(byKey::containsKey).collect(Collectors.toMap(key -> key, byKey::get)));
    }

    /** Joins the indexes of a corpus's consecutive parts, renumbering their documents. */
    public static Occurrences concatenate(Iterator<Occurrences> parts) {
        Map<String, RoaringBitmap> all = new HashMap<>();
        int documents = 0;
        while (parts.hasNext()) {
            Occurrences part = parts.next();
            int offset = documents;
            part.byKey.forEach((key, own) ->
                    all.computeIfAbsent(key, unknown -> new RoaringBitmap()).or(RoaringBitmap.addOffset(own, offset)));
            documents += part.documents;
        }
        return new Occurrences(documents, all);
    }
}
