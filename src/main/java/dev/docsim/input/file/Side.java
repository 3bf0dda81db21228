package dev.docsim.input.file;

/** Where a text came from. */
public enum Side {
    /** A document of the command's first input, or the first text of one of its pairs. */
    INPUT,
    /** The first text of a pair from {@code --train}. */
    TRAINING,
    /** The second text of any pair. */
    SECOND_TEXT,
    /** A document from {@code --against} or {@code --corpus}. */
    CORPUS,

    /** A document of the stored run that {@code --against} names. This run searches it, and has not read it. */
    STORED
}
