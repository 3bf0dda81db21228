package dev.docsim.analyzer;

import dev.docsim.text.Passage;
import java.util.stream.IntStream;
import org.apache.commons.lang3.CharUtils;

/**
 * Decides which characters of a passage are operators, signs or unit symbols, and so are tokens of a shingle.
 *
 * <p>Most are wherever they occur. A few are also punctuation or layout, such as the hyphen, the asterisk of a list and
 * the {@code >} of a quoted mail. Those are decided by their context, in which an <em>operand</em> is a single letter
 * or a word with a digit. Each decision reads a bounded context, apart from white space.
 */
final class SymbolRules {
    /** The result of {@link #canonicalize} for a character that is never a symbol. */
    static final char NO_SYMBOL = 0;

    private static final String ASCII_SYMBOLS = "+-*/^=<>%$&|~().!'\"";
    private static final String ARITHMETIC_OPERATORS = "+-*/^";

    /** How far to look for the other quotation mark or angle bracket, or a line's start, in characters. */
    private static final int MAX_CONTEXT = 200;

    /** How many parentheses and signs may stand between an operator and its operand. */
    private static final int MAX_NESTING = 4;

    private final Passage passage;

    SymbolRules(Passage passage) {
        this.passage = passage;
    }

    /** One character for all spellings of a symbol, such as {@code -} for the minus sign and the en dash. */
    static char canonicalize(char character) {
        if (character < 0x80) {
            return !Character.isLetterOrDigit(character) && ASCII_SYMBOLS.indexOf(character) >= 0
                    ? character
                    : NO_SYMBOL;
        }
        return switch (character) {
            case '‐', '‒', '–', '−' -> '-';
            case '×', '⋅', '∗' -> '*';
            case '÷', '⁄', '∕' -> '/';
            case '’', '′' -> '\'';
            case '”' -> '"';
            case '°', '‰', '‱' -> character;
            default ->
                Character.getType(character) == Character.MATH_SYMBOL || isCurrency(character) ? character : NO_SYMBOL;
        };
    }

    /** The end of the run of equal characters that starts at {@code start}. */
    int findRunEnd(int start) {
        int end = start + 1;
        while (end < passage.length() && charAt(end) == charAt(start)) {
            end++;
        }
        return end;
    }

    /** Whether the characters from {@code start} to {@code end}, a run of one possible symbol, are symbols here. */
    boolean isSymbol(int start, int end) {
        char character = charAt(start);
        return switch (canonicalize(character)) {
            case NO_SYMBOL -> false;
            case '-' -> end - start == 1 && isMinus(start);
            case '*' -> character != '*' || isMultiplication(start, end);
            // The two of C++ are part of its word, and one at a line's start may mark a list item.
            case '+' ->
                (end - start != 2 || !CharUtils.isAsciiAlpha(charAt(start - 1)) || charAt(end) > ' ')
                        && (!isLineStart(start) || isNumberAt(findNext(end)) || isOperand(findNext(end), 1));
            case '<' -> !enclosesAddress(start, 1);
            case '>' -> !isQuoteMark(start, end) && !enclosesAddress(start, -1);
            case '|' -> !isLineStart(start) || (charAt(end) > ' ' && charAt(end) != '>');
            case '(' -> isArithmeticOperator(findPrevious(start));
            case ')' -> isArithmeticOperator(findNext(end));
            case '.' -> end - start == 1 && Character.isDigit(charAt(end)) && !isWordCharacter(start - 1);
            case '!' -> charAt(end) == '=';
            case '\'' -> character == '′' || isLengthUnit(start, end, "'‘");
            case '"' -> isLengthUnit(start, end, "\"“");
            default -> true;
        };
    }

    private boolean isMinus(int index) {
        int left = findLeftOperand(index);
        int right = findRightOperand(index + 1);
        boolean touchesLeft = isWordCharacter(index - 1);
        boolean touchesRight = charAt(index + 1) > ' ';
        if (touchesLeft && touchesRight && !isOperand(left, -1)) {
            // The hyphen of "mid-1990s".
            return false;
        }
        if (isOperand(left, -1)) {
            return isNumberAt(right) || isOperand(right, 1) || (touchesLeft && !isWordCharacter(index + 1));
        }
        return isNumberAt(right) || (isOperand(right, 1) && (touchesRight || charAt(left) == '='));
    }

    /** An asterisk at a line's start marks a list item, and one that touches a word on one side only marks emphasis. */
    private boolean isMultiplication(int start, int end) {
        boolean touchesLeft = isWordCharacter(start - 1) || charAt(start - 1) == ')';
        boolean touchesRight = isWordCharacter(end) || charAt(end) == '(';
        return !isLineStart(start)
                && (touchesLeft == touchesRight
                        || (isOperand(findLeftOperand(start), -1) && isOperand(findRightOperand(end), 1)));
    }

    /** A {@code >} at a line's start quotes a mail, unless it begins a text such as "> 5 mg" or touches a number. */
    private boolean isQuoteMark(int start, int end) {
        int next = findPrevious(start) < 0 ? findNext(end) : end;
        return isLineStart(start) && charAt(next) != '=' && !isNumberAt(next);
    }

    /** Whether the angle bracket at {@code index} has a mail address or a URL in the direction {@code step}. */
    private boolean enclosesAddress(int index, int step) {
        boolean hasAddressMark = false;
        for (int i = index + step; charAt(i) > ' ' && Math.abs(i - index) < MAX_CONTEXT; i += step) {
            if (charAt(i) == '<' || charAt(i) == '>') {
                return hasAddressMark && charAt(i) != charAt(index);
            }
            hasAddressMark |= charAt(i) == '@' || (charAt(i) == ':' && charAt(i + 1) == '/');
        }
        return false;
    }

    /** Feet or inches: a quotation mark after a number, which closes no quotation. */
    private boolean isLengthUnit(int start, int end, String openingMarks) {
        if (!Character.isDigit(charAt(start - 1)) || isWordCharacter(end)) {
            return false;
        }
        return IntStream.range(Math.max(0, start - MAX_CONTEXT), start)
                .noneMatch(index -> openingMarks.indexOf(charAt(index)) >= 0 && !isWordCharacter(index - 1));
    }

    private boolean isArithmeticOperator(int index) {
        return ARITHMETIC_OPERATORS.indexOf(canonicalize(charAt(index))) >= 0
                && charAt(index - 1) != charAt(index)
                && isSymbol(index, findRunEnd(index));
    }

    /** Whether only white space and the marks of a quoted mail precede {@code index} on its line. */
    private boolean isLineStart(int index) {
        int previous = index - 1;
        while (index - previous < MAX_CONTEXT && " \t>|:".indexOf(charAt(previous)) >= 0) {
            previous--;
        }
        return charAt(previous) == '\n' || charAt(previous) == '\r';
    }

    private boolean isNumberAt(int index) {
        return Character.isDigit(charAt(charAt(index) == '.' ? index + 1 : index)) || isCurrency(charAt(index));
    }

    /** Reads the word that has one end at {@code index}, in the direction {@code step}. */
    private boolean isOperand(int index, int step) {
        int length = 0;
        for (; isWordCharacter(index + step * length); length++) {
            if (Character.isDigit(charAt(index + step * length))) {
                return true;
            }
        }
        // The "t" of "isn't" and the "I" of "I'm" are not words of their own.
        return length == 1 && canonicalize(charAt(index + step)) != '\'';
    }

    private int findLeftOperand(int start) {
        int index = findPrevious(start);
        for (int depth = 0; depth < MAX_NESTING && ")%°".indexOf(charAt(index)) >= 0; depth++) {
            index = findPrevious(index);
        }
        return index;
    }

    private int findRightOperand(int end) {
        int index = findNext(end);
        for (int depth = 0; depth < MAX_NESTING && "(-".indexOf(canonicalize(charAt(index))) >= 0; depth++) {
            index = findNext(index + 1);
        }
        return index;
    }

    /** The index of the last character before {@code start} that is not white space, or -1. */
    private int findPrevious(int start) {
        int index = start - 1;
        while (index >= 0 && charAt(index) <= ' ') {
            index--;
        }
        return index;
    }

    private int findNext(int end) {
        return passage.chunkStart(end);
    }

    private boolean isWordCharacter(int index) {
        return Character.isLetterOrDigit(charAt(index));
    }

    private static boolean isCurrency(char character) {
        return Character.getType(character) == Character.CURRENCY_SYMBOL;
    }

    /** A line break outside the passage. */
    private char charAt(int index) {
        return index < 0 || index >= passage.length() ? '\n' : passage.chars()[index];
    }
}
