package dev.lanner.benchmark.provider;

import dev.lanner.client.Peering;
import dev.lanner.core.wire.LinkState;
import dev.lanner.jms.LannerConnectionFactory;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import java.util.ArrayList;
import java.util.List;

/** Whole queue managers in memory, each with its own link to one hub, over which it has sent one message. */
public final class Spokes implements AutoCloseable {
    private static final String QUEUE = "greetings";
    private static final long PATIENCE_MS = 60_000;

    private final Address hub;
    private final List<LannerConnectionFactory> spokes = new ArrayList<>();

    public Spokes(Address hub, int count) throws Exception {
        this.hub = hub;
        Lanner.prepareFar(hub, QUEUE);
        try (JMSContext atHub = new LannerConnectionFactory(Lanner.url(hub)).createContext()) {
            JMSConsumer greetings = atHub.createConsumer(atHub.createQueue(QUEUE));
            for (int i = 0; i < count; i++) {
                String name = "spoke-" + i;
                add(name);
                if (!name.equals(greetings.receiveBody(String.class, PATIENCE_MS))) {
                    throw new IllegalStateException("The hub has not heard from " + name + ".");
                }
            }
        }
    }

    public void checkLinks() {
        Lanner.administer(hub, client -> {
            long linked = client.peers().list().stream()
                    .filter(peer -> peer.link().state() == LinkState.CONNECTED)
                    .count();
            if (linked != spokes.size()) {
                throw new IllegalStateException(
                        "Only %d of %d peers still have a link.".formatted(linked, spokes.size()));
            }
        });
    }

    @Override
    public void close() {
        spokes.forEach(LannerConnectionFactory::close);
    }

    private void add(String name) {
        var spoke = LannerConnectionFactory.inMemory();
        spokes.add(spoke);
        spoke.join(Peering.as(name).peer(Lanner.FAR, Lanner.url(hub)));
        try (JMSContext context = spoke.createContext()) {
            context.createProducer().send(context.createQueue(Lanner.atFar(QUEUE)), name);
        }
    }
}
