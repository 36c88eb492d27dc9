package dev.lanner.cluster;

import dev.lanner.cluster.link.Address;
import java.nio.file.Path;

/**
 * What a server is told about its cluster.
 *
 * @param key the file with the key that all members share, which is made if it is missing
 * @param keptLogBytes how far another member may fall behind before it has to copy the store
 */
public record MemberOptions(String name, MemberList members, Path key, long keptLogBytes) {
    private static final long KEPT_LOG_BYTES = 256 * 1024 * 1024;

    public MemberOptions(String name, MemberList members, Path key) {
        this(name, members, key, KEPT_LOG_BYTES);
    }

    public MemberOptions {
        name = MemberList.nameOf(name);
        if (!members.has(name)) {
            throw MemberList.invalid(
                    "This member's name is '%s', but the list of members is %s. It must include this one"
                            .formatted(name, members));
        }
    }

    public Address address() {
        return members.addressOf(name);
    }
}
