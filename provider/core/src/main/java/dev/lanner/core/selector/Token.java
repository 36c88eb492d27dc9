package dev.lanner.core.selector;

/** The kinds of word and sign in a selector. A keyword is spelled as its name. */
enum Token {
    IDENTIFIER,
    STRING,
    NUMBER,
    END,

    OPEN,
    CLOSE,
    COMMA,
    PLUS,
    MINUS,
    STAR,
    SLASH,
    EQUAL,
    NOT_EQUAL,
    LESS,
    LESS_OR_EQUAL,
    GREATER,
    GREATER_OR_EQUAL,

    AND,
    OR,
    NOT,
    BETWEEN,
    IN,
    LIKE,
    ESCAPE,
    IS,
    NULL,
    TRUE,
    FALSE;

    private static final Token[] KEYWORDS = {AND, OR, NOT, BETWEEN, IN, LIKE, ESCAPE, IS, NULL, TRUE, FALSE};

    /** The keyword that this word spells in any letter case, or else {@link #IDENTIFIER}. */
    static Token ofWord(String word) {
        for (Token keyword : KEYWORDS) {
            // equalsIgnoreCase alone would take the Turkish dotless i for an I.
            if (keyword.name().equalsIgnoreCase(word) && word.chars().allMatch(letter -> letter < 0x80)) {
                return keyword;
            }
        }
        return IDENTIFIER;
    }
}
