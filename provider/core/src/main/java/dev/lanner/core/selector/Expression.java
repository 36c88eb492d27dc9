package dev.lanner.core.selector;

import org.jspecify.annotations.Nullable;

/** A part of a selector. Its value is a Boolean, a Number or a String, or null for unknown. */
interface Expression {
    /** What is known of a value before there is a message. */
    enum Kind {
        CONDITION("a condition"),
        NUMBER("a number"),
        TEXT("a string"),
        ANY("a property");

        final String description;

        Kind(String description) {
            this.description = description;
        }
    }

    Kind kind();

    @Nullable
    Object evaluate(Candidate candidate);
}
