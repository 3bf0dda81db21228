package dev.docsim.join;

import dev.docsim.kernel.Block;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * A block for a threshold join.
 *
 * @param index null if the threshold is too low for one
 */
record IndexedBlock(PointBlock points, @Nullable PrefixIndex index) implements Serializable {
    static IndexedBlock of(PointBlock points, int minScore) {
        return new IndexedBlock(points, PrefixIndex.of(points.vectors(), minScore));
    }

    Block vectors() {
        return points.vectors();
    }
}
