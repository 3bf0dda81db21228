package dev.docsim.join;

import dev.docsim.engine.Keys;
import dev.docsim.kernel.WeightVector;
import java.io.Serializable;

/**
 * A document as the join sees it.
 *
 * @param key identifies the document in results; see {@link Keys}
 * @param group two points of one group are never each other's neighbours; usually the point's own key
 * @param stratum only points of one stratum are compared; a join whose points all have 0 is faster
 */
public record Point(long key, long group, long stratum, WeightVector vector) implements Serializable {
    public Point(long key, long group, WeightVector vector) {
        this(key, group, 0, vector);
    }
}
