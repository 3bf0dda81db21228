package dev.docsim.input.table;

/** Detects CSV quoting in a tab file: every quote is valid under RFC 4180, and some quote is doubled. */
final class TabQuoting {
    private boolean insideQuotes;
    private boolean hasBareQuote;
    private boolean hasDoubledQuote;

    void addLine(String line) {
        int i = line.indexOf('"');
        while (i >= 0 && !hasBareQuote) {
            char next = i + 1 < line.length() ? line.charAt(i + 1) : '\n';
            hasDoubledQuote |= next == '"';
            if (!insideQuotes) {
                hasBareQuote = i > 0 && line.charAt(i - 1) != '\t';
                insideQuotes = true;
            } else if (next == '"') {
                i++;
            } else {
                hasBareQuote = next != '\t' && next != '\r' && next != '\n';
                insideQuotes = false;
            }
            i = line.indexOf('"', i + 1);
        }
    }

    boolean isEscapedAsInCsv() {
        return hasDoubledQuote && !hasBareQuote && !insideQuotes;
    }
}
