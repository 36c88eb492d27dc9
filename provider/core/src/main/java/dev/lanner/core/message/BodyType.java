package dev.lanner.core.message;

import dev.lanner.core.bytes.Decoder;

/** How the body of a message is to be read. */
public enum BodyType {
    NONE(0),
    TEXT(1),
    BYTES(2),
    MAP(3),
    STREAM(4),
    OBJECT(5);

    private static final BodyType[] ALL = values();

    private final int code;

    BodyType(int code) {
        this.code = code;
    }

    static BodyType of(int code) {
        for (BodyType type : ALL) {
            if (type.code == code) {
                return type;
            }
        }
        throw Decoder.malformed("no body type has code " + code);
    }

    int code() {
        return code;
    }
}
