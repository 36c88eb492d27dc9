package dev.lanner.core.selector;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.name.Quoted;

/** Cuts a selector into tokens, one at a time. */
final class Lexer {
    private final String source;
    private Token token = Token.END;
    private int start;
    private int end;
    private String text = "";

    Lexer(String source) {
        this.source = source;
        advance();
    }

    static boolean isIdentifier(String name) {
        return !name.isEmpty()
                && Character.isJavaIdentifierStart(name.codePointAt(0))
                && wordEnd(name, 0) == name.length()
                && Token.ofWord(name) == Token.IDENTIFIER;
    }

    Token token() {
        return token;
    }

    /** The index at which the current token starts. */
    int position() {
        return start;
    }

    /** The current identifier, number, or string without its quotes. */
    String text() {
        return text;
    }

    /** Moves past the current token if it is this one. */
    boolean accept(Token wanted) {
        if (token != wanted) {
            return false;
        }
        advance();
        return true;
    }

    /** Moves past the current token, which must be this one, and returns its text. */
    String expect(Token wanted, String description) {
        String found = text;
        if (!accept(wanted)) {
            throw expected(description);
        }
        return found;
    }

    void advance() {
        start = end;
        while (Character.isWhitespace(charAt(start))) {
            start++;
        }
        end = start;
        if (start == source.length()) {
            token = Token.END;
        } else if (charAt(start) == '\'') {
            token = string();
        } else if (isDigit(charAt(start)) || (charAt(start) == '.' && isDigit(charAt(start + 1)))) {
            token = number();
        } else if (Character.isJavaIdentifierStart(source.codePointAt(start))) {
            end = wordEnd(source, start);
            text = source.substring(start, end);
            token = Token.ofWord(text);
        } else {
            token = sign();
        }
    }

    LannerException expected(String description) {
        String found = token == Token.END ? "the end" : Quoted.of(source.substring(start, end));
        return error(start, "expected " + description + ", but found " + found);
    }

    LannerException error(int position, String cause) {
        return new LannerException(
                ErrorCode.INVALID_SELECTOR,
                "Invalid selector " + Quoted.of(source) + " at position " + (position + 1) + ": " + cause + ".");
    }

    private Token string() {
        do {
            end = source.indexOf('\'', end + 1) + 1;
            if (end == 0) {
                throw error(start, "this string has no closing quote");
            }
        } while (charAt(end) == '\'');
        text = source.substring(start + 1, end - 1).replace("''", "'");
        if (!UTF_8.newEncoder().canEncode(text)) { // On the wire it would turn into '?', and match that.
            throw error(start, "this string has half of a surrogate pair, which no message can hold");
        }
        return Token.STRING;
    }

    /** Takes all that could belong to a number. {@link NumberLiterals} judges it. */
    private Token number() {
        char exponent = source.regionMatches(true, start, "0x", 0, 2) ? 'p' : 'e';
        char next;
        do {
            next = charAt(++end);
        } while (Character.isLetterOrDigit(next)
                || next == '.'
                || next == '_'
                || ((next == '+' || next == '-') && Character.toLowerCase(charAt(end - 1)) == exponent));
        text = source.substring(start, end);
        return Token.NUMBER;
    }

    private Token sign() {
        return switch (charAt(end++)) {
            case '(' -> Token.OPEN;
            case ')' -> Token.CLOSE;
            case ',' -> Token.COMMA;
            case '+' -> Token.PLUS;
            case '-' -> Token.MINUS;
            case '*' -> Token.STAR;
            case '/' -> Token.SLASH;
            case '=' -> Token.EQUAL;
            case '<' -> take('>') ? Token.NOT_EQUAL : take('=') ? Token.LESS_OR_EQUAL : Token.LESS;
            case '>' -> take('=') ? Token.GREATER_OR_EQUAL : Token.GREATER;
            case '!' -> throw error(start, "'!' is not an operator. Use <> or NOT");
            case '&', '|' -> throw error(start, "'&' and '|' are not operators. Use AND and OR");
            case '"' -> throw error(start, "a string takes single quotes");
            default -> throw error(start, Quoted.of(Character.toString(source.codePointAt(start))) + " has no meaning");
        };
    }

    private boolean take(char wanted) {
        if (charAt(end) != wanted) {
            return false;
        }
        end++;
        return true;
    }

    private char charAt(int index) {
        return index < source.length() ? source.charAt(index) : '\0';
    }

    private static boolean isDigit(char character) {
        return character >= '0' && character <= '9';
    }

    private static int wordEnd(String text, int from) {
        int at = from;
        while (at < text.length() && Character.isJavaIdentifierPart(text.codePointAt(at))) {
            at += Character.charCount(text.codePointAt(at));
        }
        return at;
    }
}
