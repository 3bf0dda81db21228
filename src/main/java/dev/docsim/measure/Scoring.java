package dev.docsim.measure;

import java.io.Serializable;

/** A value of {@code --measure}: a {@link Measure} of two vectors, or an aggregate of their words' similarities. */
public interface Scoring extends Serializable {
    /** The name of the option's value and of the result's column. */
    String label();
}
