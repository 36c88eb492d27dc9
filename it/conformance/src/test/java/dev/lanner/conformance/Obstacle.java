package dev.lanner.conformance;

import static dev.lanner.conformance.FaultyProxy.Flow.PASS;
import static dev.lanner.conformance.FaultyProxy.Flow.STALL;

import dev.lanner.client.Client;
import dev.lanner.client.Connector;
import dev.lanner.client.LannerUrl;
import dev.lanner.core.wire.EmbeddedManagers;
import dev.lanner.core.wire.Frame;
import dev.lanner.core.wire.Link;
import dev.lanner.core.wire.Login;
import dev.lanner.core.wire.PasswordHash;
import dev.lanner.core.wire.Request;
import dev.lanner.core.wire.Response;
import dev.lanner.manager.QueueManager;
import dev.lanner.manager.SharedManagers;
import java.io.IOException;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;

/** Stands between a client and a queue manager of its own, and can hold up or cut their link. */
interface Obstacle {
    Login LOGIN = new Login("ann", "open sesame");

    /** Where a call is held. */
    enum Place {
        /** Over TCP, before the queue manager sees it. */
        REQUEST,
        /** Over TCP, after it has taken effect. */
        ANSWER,
        /** In-process, behind another link that keeps the engine busy. */
        ENGINE;

        /** Also has the fixture use the queue manager, by a way round the obstacle. */
        Obstacle in(Fixture fixture) throws IOException {
            return this == ENGINE ? new BusyEngine(fixture) : new StalledSocket(fixture, this == REQUEST);
        }
    }

    /** To be used with {@link #LOGIN}. */
    String url();

    void hold() throws Exception;

    void release() throws Exception;

    /** The link is lost, now or with the release. */
    void cut() throws Exception;

    final class StalledSocket implements Obstacle {
        private final FaultyProxy proxy;
        private final boolean requests;

        StalledSocket(Fixture fixture, boolean requests) throws IOException {
            this.requests = requests;
            int port = fixture.closeLater(QueueManager.inMemory()).listen(0).getPort();
            proxy = fixture.closeLater(new FaultyProxy(port));
            fixture.use("lanner://127.0.0.1:" + port);
        }

        @Override
        public String url() {
            return proxy.url();
        }

        @Override
        public void hold() {
            proxy.setForAll(requests ? STALL : PASS, requests ? PASS : STALL);
        }

        @Override
        public void release() {
            proxy.setForAll(PASS, PASS);
        }

        @Override
        public void cut() {
            proxy.cut();
        }
    }

    final class BusyEngine implements Obstacle, Link.Receiver {
        private final String name = UUID.randomUUID().toString();
        private final CompletableFuture<Boolean> holding = new CompletableFuture<>();
        private final CompletableFuture<Boolean> released = new CompletableFuture<>();
        private final EmbeddedManagers.Share share;
        private final Client owner;
        private Link link;

        BusyEngine(Fixture fixture) {
            share = fixture.closeLater(new SharedManagers().inMemory(name));
            fixture.use(url());
            Connector connector = fixture.closeLater(new Connector(LannerUrl.parse(url())));
            try (Client first = connector.connect()) {
                first.security().addUser(LOGIN.user(), hash(), true);
            }
            owner = fixture.closeLater(connector.connect());
        }

        @Override
        public String url() {
            return "lanner:memory:" + name;
        }

        @Override
        public void hold() {
            link = share.connect(this);
            Fixture.begin(() ->
                    link.send(List.of(new Request.Hello(Frame.VERSION, UUID.randomUUID(), 0, false, Login.NONE))));
            holding.join();
        }

        @Override
        public void release() {
            if (released.complete(true) && link != null) {
                link.close();
            }
        }

        /** Setting a password ends its user's links, even if it is the same one. */
        @Override
        public void cut() throws Exception {
            var change = Fixture.begin(() -> owner.security().setPassword(LOGIN.user(), hash()));
            change.awaitRest();
        }

        @Override
        public void receive(List<Response> responses) {
            holding.complete(true);
            released.join();
        }

        @Override
        public void closed(String cause) {}

        private static PasswordHash hash() {
            return PasswordHash.of(LOGIN.password(), 1);
        }
    }
}
