package dev.lanner.operations;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lanner.core.name.Quoted;
import dev.lanner.core.wire.BranchId;
import java.nio.charset.Charset;

/** Reads from a branch's id who coordinates it. The known products end the global id with their own name. */
final class Coordinators {
    private static final int NARAYANA_JTA = 131_077;
    private static final int NARAYANA_JTS = 131_072;
    private static final int NARAYANA_NAME_AT = 28;

    /** The letters JTS. GlassFish has the same transaction manager. */
    private static final int PAYARA = 0x4A5453;

    private static final int PAYARA_NAME_AT = 8;

    private Coordinators() {}

    static String of(BranchId id) {
        return switch (id.getFormatId()) {
            case NARAYANA_JTA, NARAYANA_JTS -> named("Narayana", id, NARAYANA_NAME_AT, UTF_8);
            case PAYARA -> named("Payara", id, PAYARA_NAME_AT, ISO_8859_1);
            default -> unknown(id);
        };
    }

    private static String named(String product, BranchId id, int nameAt, Charset charset) {
        byte[] global = id.getGlobalTransactionId();
        return global.length > nameAt
                ? product + " " + Quoted.of(new String(global, nameAt, global.length - nameAt, charset))
                : unknown(id);
    }

    private static String unknown(BranchId id) {
        return "format " + id.getFormatId();
    }
}
