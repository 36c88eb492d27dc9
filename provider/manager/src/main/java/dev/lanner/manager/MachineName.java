package dev.lanner.manager;

import java.net.InetAddress;
import java.net.UnknownHostException;

/** This computer's name. It is looked up once, and only when someone needs it, because that can take seconds. */
final class MachineName {
    private static final String NAME = lookUp();

    private MachineName() {}

    static String get() {
        return NAME;
    }

    private static String lookUp() {
        try {
            return InetAddress.getLocalHost().getHostName();
        } catch (UnknownHostException unresolved) {
            return "localhost";
        }
    }
}
