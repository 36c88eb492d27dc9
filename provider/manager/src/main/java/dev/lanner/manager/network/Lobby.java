package dev.lanner.manager.network;

import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import java.net.InetAddress;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;

/** One port's links that have not been welcomed yet. Only its event loop touches it. */
final class Lobby {
    static final int LINKS_PER_ADDRESS_MAX = 500;

    private static final int LINKS_MAX = 2_000;
    private static final int HEAP_BYTES_PER_LINK = 128 * 1024;
    private static final int IPV6_NETWORK_BYTES = 8;

    private final long linksMax;
    private final Map<String, Set<Guest>> byAddress = new HashMap<>();
    private int size;

    /** A link that waits. */
    interface Guest {
        InetAddress address();

        void refuse(LannerException cause);
    }

    Lobby(long heapBytes) {
        linksMax = Math.min(LINKS_MAX, heapBytes / HEAP_BYTES_PER_LINK);
    }

    /** When it is full, the address with the most links loses its oldest, so that a flood cannot lock others out. */
    void enter(Guest guest) {
        Set<Guest> own = byAddress.computeIfAbsent(key(guest), absent -> new LinkedHashSet<>());
        if (own.size() >= LINKS_PER_ADDRESS_MAX) {
            guest.refuse(full(LINKS_PER_ADDRESS_MAX, "one address"));
            return;
        }
        own.add(guest);
        if (++size > linksMax) {
            Guest oldest = Collections.max(byAddress.values(), Comparator.comparingInt(Set::size))
                    .iterator()
                    .next();
            leave(oldest);
            oldest.refuse(full(linksMax, "all addresses"));
        }
    }

    void leave(Guest guest) {
        String key = key(guest);
        Set<Guest> own = byAddress.get(key);
        if (own != null && own.remove(guest)) {
            size--;
            if (own.isEmpty()) {
                byAddress.remove(key);
            }
        }
    }

    /** One IPv6 host can use every address of its /64. */
    private static String key(Guest guest) {
        byte[] address = guest.address().getAddress();
        return HexFormat.of().formatHex(address, 0, Math.min(address.length, IPV6_NETWORK_BYTES));
    }

    private static LannerException full(long limit, String whose) {
        return new LannerException(
                ErrorCode.LIMIT_EXCEEDED,
                "%d links are waiting to log in, which is the limit for %s. Try again.".formatted(limit, whose));
    }
}
