package dev.docsim.result;

import java.io.Serializable;

/** A batch of rows, small enough to bring to the driver. */
public interface Rows extends Serializable {
    void writeTo(RowSink sink);
}
