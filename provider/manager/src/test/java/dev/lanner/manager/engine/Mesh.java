package dev.lanner.manager.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lanner.core.bytes.Decoder;
import dev.lanner.core.bytes.Encoder;
import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.wire.Frame;
import dev.lanner.core.wire.Link;
import dev.lanner.core.wire.Login;
import dev.lanner.core.wire.ManagerOperation;
import dev.lanner.core.wire.OutgoingStatus;
import dev.lanner.core.wire.PeerChange;
import dev.lanner.core.wire.PeerFrame;
import dev.lanner.core.wire.PeerSettings;
import dev.lanner.core.wire.PeerStatus;
import dev.lanner.core.wire.Request;
import dev.lanner.core.wire.Response;
import dev.lanner.manager.engine.peer.Call;
import dev.lanner.manager.engine.security.Entrance;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;

/** Rigs that are each other's peers, over links on which a test moves, holds or loses every frame. A URL is a node's name. */
final class Mesh {
    final Map<String, Node> nodes = new LinkedHashMap<>();
    final List<Wire> wires = new ArrayList<>();
    boolean encrypted;
    private final long seed;
    private long calls;

    Mesh(long seed) {
        this.seed = seed;
    }

    /** A queue manager, with the client of its owner. */
    final class Node {
        final Rig rig;
        final WireClient owner;
        boolean reachable = true;

        Node(Rig rig) {
            this.rig = rig;
            owner = rig.client();
        }

        void change(PeerChange change) {
            owner.call(new ManagerOperation.ChangePeers(change));
        }

        Node dials(String peer) {
            return knows(PeerSettings.at(peer, peer));
        }

        Node reaches(String peer, String via) {
            return knows(new PeerSettings(peer, "", via, List.of(), false));
        }

        Node knows(PeerSettings peer) {
            change(new PeerChange.SetPeer(peer, Login.NONE));
            return this;
        }

        PeerStatus peer(String name) {
            return ((Response.Peers) owner.call(new ManagerOperation.ListPeers("")))
                    .peers().stream()
                            .filter(peer -> peer.settings().name().equals(name))
                            .findFirst()
                            .orElseThrow();
        }

        List<OutgoingStatus> outgoing() {
            return ((Response.Outgoing) owner.call(new ManagerOperation.ListOutgoing(""))).queues();
        }

        /** Each dead letter as its text and its reason. */
        List<String> deadLetters() {
            return Stream.of("system$;deadletter", "system$;deadxact")
                    .flatMap(queue -> owner.browse(queue, "").stream())
                    .map(message -> Letter.textOf(message) + " " + message.reason())
                    .toList();
        }

        void crashAndRestart() {
            rig.cutPower();
            wires.stream().filter(wire -> wire.touches(this)).toList().forEach(Wire::cut);
            rig.start();
            owner.reconnect();
        }

        /** The action restarts it from its disk as it is now. */
        Runnable backUp() {
            rig.flush();
            Runnable restore = rig.backUp();
            return () -> {
                takeDown(this);
                restore.run();
                owner.reconnect();
                reachable = true;
            };
        }
    }

    /** One direction of a link. */
    static final class Lane implements Link.Receiver {
        final Deque<Response> frames = new ArrayDeque<>();
        boolean closed;

        @Override
        public void receive(List<Response> responses) {
            for (Response response : responses) {
                var bytes = new Encoder(64);
                response.write(bytes);
                frames.add(Response.read(new Decoder(bytes.toBytes())));
            }
        }

        @Override
        public void closed(String cause) {
            closed = true;
        }
    }

    final class Wire {
        final Lane toCaller = new Lane();
        final Lane toCalled = new Lane();
        private final Node caller;
        private final Node called;
        private final Call call;
        private final Connection atCalled;
        private Connection atCaller;

        Wire(Node caller, Node called, Call call) {
            this.caller = caller;
            this.called = called;
            this.call = call;
            atCalled = called.rig.engine.connect(toCaller, entrance());
            atCalled.receive(new Request.Hello(Frame.VERSION, new UUID(seed, ++calls), 0, false, call.login()));
        }

        boolean touches(Node node) {
            return caller == node || called == node;
        }

        /** False if there was nothing to move. */
        boolean moveToCalled() {
            Response frame = toCalled.frames.poll();
            if (frame instanceof Response.Peer peer) {
                atCalled.receive(new Request.Peer(peer.frame()));
            } else if (frame == null && toCalled.closed) {
                cut();
                return true;
            }
            return frame != null;
        }

        boolean moveToCaller() {
            Response frame = toCaller.frames.poll();
            if (frame instanceof Response.Welcome) {
                atCaller = caller.rig.engine.answered(call, toCalled, entrance());
            } else if (frame instanceof Response.Peer peer) {
                atCaller.receive(new Request.Peer(peer.frame()));
            } else if (frame instanceof Response.Dismissed dismissed) {
                end(dismissed.cause());
            } else if (frame == null && toCaller.closed) {
                cut();
                return true;
            }
            return frame != null;
        }

        /** As if the caller had sent it. */
        void tellCalled(PeerFrame frame) {
            atCalled.receive(new Request.Peer(frame));
        }

        void cut() {
            end("The line was cut.");
        }

        /** An engine that has lost its power hears nothing more. */
        private void end(String cause) {
            wires.remove(this);
            if (!toCaller.closed) {
                atCalled.lost();
            }
            if (atCaller == null && caller.rig.isRunning()) {
                call.failed(cause);
            } else if (atCaller != null && !toCalled.closed) {
                atCaller.dismiss(new LannerException(ErrorCode.UNAVAILABLE, cause));
            }
        }

        private Entrance entrance() {
            return Entrance.network("127.0.0.1", true, encrypted, null);
        }
    }

    Node add(String name) {
        return add(name, 16 * 1024 * 1024);
    }

    Node add(String name, long memoryBytes) {
        return add(name, memoryBytes, Limits.DEFAULT);
    }

    Node add(String name, long memoryBytes, Limits limits) {
        var node = new Node(new Rig(seed * 100 + nodes.size(), memoryBytes, limits));
        node.change(new PeerChange.SetName(name));
        nodes.put(name, node);
        return node;
    }

    void placeCalls() {
        for (Node caller : nodes.values()) {
            for (Call call = caller.rig.calls.poll(); call != null; call = caller.rig.calls.poll()) {
                Node called = nodes.get(call.url());
                if (called != null && called.reachable && caller.reachable) {
                    wires.add(new Wire(caller, called, call));
                } else {
                    call.failed("Nobody answers.");
                }
            }
        }
    }

    /** Runs until nothing more happens, with no time passing. */
    void settle() {
        boolean moved = true;
        for (int turns = 0; moved; turns++) {
            assertThat(turns).as("turns without coming to rest").isLessThan(20_000);
            nodes.values().forEach(node -> node.rig.settle());
            moved = nodes.values().stream().anyMatch(node -> !node.rig.calls.isEmpty());
            placeCalls();
            for (Wire wire : List.copyOf(wires)) {
                while (wires.contains(wire) && (wire.moveToCalled() || wire.moveToCaller())) {
                    moved = true;
                }
            }
        }
    }

    /** Moves one frame, and leaves its receiver in mid-turn. False if nothing was left to move. */
    boolean moveOneFrame() {
        nodes.values().forEach(node -> node.rig.settle());
        placeCalls();
        nodes.values().forEach(node -> node.rig.settle());
        return List.copyOf(wires).stream().anyMatch(wire -> wire.moveToCaller() || wire.moveToCalled());
    }

    void advance(long millis) {
        nodes.values().forEach(node -> node.rig.skip(millis));
        settle();
    }

    /** Lets every pause before another attempt run out, a few times over. */
    void heal() {
        nodes.values().forEach(node -> node.reachable = true);
        for (int i = 0; i < 3; i++) {
            advance(5_001);
        }
    }

    void takeDown(Node node) {
        node.reachable = false;
        wires.stream().filter(wire -> wire.touches(node)).toList().forEach(Wire::cut);
    }
}
