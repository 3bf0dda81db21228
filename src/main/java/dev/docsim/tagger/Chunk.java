package dev.docsim.tagger;

/** The tokens of a piece of text between white space, and whether they depend on what follows. */
final class Chunk {
    static final Token[] NO_TOKENS = {};

    final Token[] tokens;
    /** Whether it ends in an abbreviation or a row of dots, whose tokens depend on the next word. */
    final boolean needsNext;
    /** Whether a markup tag may start here, to end in a later chunk. */
    final boolean opensTag;

    Chunk(String text, Token[] tokens) {
        this.tokens = tokens;
        String last = tokens.length == 0 ? "." : tokens[tokens.length - 1].text;
        needsNext = text.endsWith(".") && !last.equals(".") && !last.equals("...");
        int bracket = text.lastIndexOf('<');
        opensTag = bracket >= 0 && bracket + 1 < text.length() && text.indexOf('>', bracket) < 0;
    }
}
