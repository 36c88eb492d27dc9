package dev.lanner.cluster.link;

import java.io.IOException;

/** What one member wants of another. */
public enum Ask {
    GREETING(0),
    ADMISSION(1),
    SNAPSHOT_PIECE(2),
    VOTE(3),
    APPEND(4),
    INSTALL_SNAPSHOT(5),
    START_ELECTION(6),
    MEMBERSHIP(7);

    final int code;

    Ask(int code) {
        this.code = code;
    }

    static Ask withCode(int code) throws IOException {
        for (Ask ask : values()) {
            if (ask.code == code) {
                return ask;
            }
        }
        throw new IOException("it knows no request of kind " + code);
    }
}
