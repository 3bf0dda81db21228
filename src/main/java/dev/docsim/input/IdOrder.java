package dev.docsim.input;

import dev.docsim.input.file.Side;
import java.io.Serializable;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.commons.collections4.SetUtils;

/**
 * The order of a corpus's documents, which is also that of the result's rows and of ties: ids by their UTF-8 bytes,
 * but row numbers by value.
 *
 * @param numberedSides the inputs whose ids are row numbers
 */
public record IdOrder(Set<Side> numberedSides) implements Serializable {
    public static final IdOrder OF_TEXT_IDS = new IdOrder(Set.of());

    /** A string whose UTF-8 order is the document's. */
    public String getSortKey(Side side, String id) {
        return numberedSides.contains(side) ? (char) ('0' + Math.min(id.length(), Byte.MAX_VALUE)) + id : id;
    }

    /** The order of two inputs. With {@code sharedIds}, equal ids must be adjacent, so the first decides for both. */
    IdOrder combineWith(IdOrder other, boolean sharedIds) {
        if (sharedIds) {
            return numberedSides.isEmpty() ? this : new IdOrder(Set.of(Side.values()));
        }
        return new IdOrder(Set.copyOf(SetUtils.union(numberedSides, other.numberedSides)));
    }

    /** For fingerprints. */
    public String describe() {
        return numberedSides.stream().map(Side::name).sorted().collect(Collectors.joining(","));
    }
}
