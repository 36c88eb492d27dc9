package dev.lanner.core.selector;

/** The type in which two numbers meet. It is Java's choice, except that whole numbers always have 64 bits. */
enum Promotion {
    LONG,
    FLOAT,
    DOUBLE;

    static Promotion of(Number a, Number b) {
        if (a instanceof Double || b instanceof Double) {
            return DOUBLE;
        }
        return a instanceof Float || b instanceof Float ? FLOAT : LONG;
    }
}
