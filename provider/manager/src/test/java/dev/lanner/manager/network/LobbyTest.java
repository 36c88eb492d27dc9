package dev.lanner.manager.network;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lanner.core.error.LannerException;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class LobbyTest {
    private final List<String> refusals = new ArrayList<>();

    @Test
    void fullLobbyDropsTheOldestLinkOfTheBusiestAddress() throws UnknownHostException {
        var lobby = new Lobby(4 * 128 * 1024);
        lobby.enter(guest("patient", "192.0.2.1"));
        for (int i = 0; i < 3; i++) {
            lobby.enter(guest("flood " + i, "192.0.2.2"));
        }
        assertThat(refusals).isEmpty();

        lobby.enter(guest("newcomer", "192.0.2.3"));
        assertThat(refusals)
                .singleElement()
                .asString()
                .startsWith("flood 0: 4 links")
                .contains("all addresses");
    }

    @Test
    void ipv6NetworkCountsAsOneAddress() throws UnknownHostException {
        var lobby = new Lobby(Long.MAX_VALUE);
        for (int i = 0; i <= Lobby.LINKS_PER_ADDRESS_MAX; i++) {
            lobby.enter(guest("link " + i, "2001:db8::" + i));
        }
        lobby.enter(guest("neighbour", "2001:db8:0:1::1"));
        assertThat(refusals).singleElement().asString().startsWith("link 500:").contains("one address");
    }

    private Lobby.Guest guest(String name, String literal) throws UnknownHostException {
        InetAddress address = InetAddress.getAllByName(literal)[0];
        return new Lobby.Guest() {
            @Override
            public InetAddress address() {
                return address;
            }

            @Override
            public void refuse(LannerException cause) {
                refusals.add(name + ": " + cause.getMessage());
            }
        };
    }
}
