package dev.lanner.fuzz;

import static dev.lanner.fuzz.Oracles.require;
import static dev.lanner.fuzz.Oracles.unlessRefused;

import dev.lanner.core.bytes.Decoder;
import dev.lanner.core.bytes.Encoder;
import dev.lanner.core.message.BodyType;
import dev.lanner.core.wire.Access;
import dev.lanner.core.wire.ConsumerOperation;
import dev.lanner.core.wire.Frame;
import dev.lanner.core.wire.Link;
import dev.lanner.core.wire.Login;
import dev.lanner.core.wire.ManagerOperation;
import dev.lanner.core.wire.Operation;
import dev.lanner.core.wire.PeerChange;
import dev.lanner.core.wire.PeerFrame;
import dev.lanner.core.wire.PeerSettings;
import dev.lanner.core.wire.QueueOperation;
import dev.lanner.core.wire.QueueProperties;
import dev.lanner.core.wire.QueueSettings;
import dev.lanner.core.wire.Request;
import dev.lanner.core.wire.Response;
import dev.lanner.core.wire.SessionOperation;
import dev.lanner.core.wire.Use;
import dev.lanner.manager.engine.Connection;
import dev.lanner.manager.engine.security.Entrance;
import dev.lanner.manager.store.disk.MemoryDisk;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/**
 * Frames from a client and from a peer, one after another, into an engine. It may refuse them or drop a link, but must not
 * throw, because that would cut off every other client. What it stored must then open again.
 */
final class Commands implements Target {
    private static final int FRAMES_MAX = 30;

    @Override
    public List<byte[]> seeds() {
        List<Request> requests = Valid.everyKindOf(Request.class);
        List<byte[]> seeds = new ArrayList<>();
        var out = new Encoder(1024);
        for (int from = 0; from < requests.size(); from += 8) {
            out.clear();
            requests.subList(from, Math.min(requests.size(), from + 8)).forEach(request -> request.write(out));
            seeds.add(out.toBytes());
        }
        for (String queue : List.of(Valid.WORD, Valid.WORD + "@" + Valid.WORD)) {
            out.clear();
            for (byte[] message : Valid.messages()) {
                new Request.Command(1, 0, true, new SessionOperation.Send(queue, Use.SEND, 0, 1, message, ""))
                        .write(out);
            }
            seeds.add(out.toBytes());
        }
        return seeds;
    }

    @Override
    public boolean check(byte[] input) {
        var disk = new MemoryDisk();
        var in = new Decoder(input);
        try (var manager = new SteppedManager(disk)) {
            var client = new Caller(manager, 1);
            prepare(client);
            var peer = new Caller(manager, 2);
            peer.send(new Request.Peer(new PeerFrame.Introduce(Valid.WORD, Valid.GUID, List.of(), false)));
            peer.send(new Request.Peer(new PeerFrame.Reckoning(0, 0, List.of(1L), 0)));
            require(client.failures + peer.failures == 0, "The preparation was refused");
            for (int i = 0; i < FRAMES_MAX && in.remaining() > 0; i++) {
                Request request = unlessRefused(() -> Request.read(in), Frames.REFUSALS);
                if (request == null) {
                    break;
                }
                (request instanceof Request.Peer ? peer : client).send(request);
            }
            manager.settle(Duration.ofMinutes(10).toMillis());
        }
        try (var again = new SteppedManager(disk)) {
            again.settle(0);
        }
        return in.remaining() == 0;
    }

    @Override
    public long fixedBytesMax() {
        return SteppedManager.FIXED_BYTES_MAX;
    }

    /** Gives the frames a peer, a queue, a consumer and a delivery to work on. */
    private static void prepare(Caller client) {
        for (Operation operation : List.of(
                new ManagerOperation.ChangePeers(new PeerChange.SetPeer(PeerSettings.at(Valid.WORD, ""), Login.NONE)),
                new QueueOperation.CreateQueue(Valid.WORD, QueueSettings.DEFAULT, QueueProperties.DEFAULT),
                new SessionOperation.Send(Valid.WORD, Use.SEND, 0, 1, Valid.message(Map.of(), BodyType.NONE, null), ""),
                new ConsumerOperation.Subscribe(1, Valid.WORD, "", false, Access.SHARED, null),
                new ConsumerOperation.Demand(1, 0, 10, 100_000, ConsumerOperation.Need.WAITING))) {
            client.send(new Request.Command(1, 0, true, operation));
        }
    }

    /** Numbers the commands itself, so that few are turned away for their number. */
    private static final class Caller implements Link.Receiver {
        private final SteppedManager manager;
        private final Connection connection;
        private long number;
        private int failures;

        Caller(SteppedManager manager, long key) {
            this.manager = manager;
            connection = manager.engine.connect(this, Entrance.network("127.0.0.1", true, false, null));
            send(new Request.Hello(Frame.VERSION, new UUID(0, key), 0, true, Login.NONE));
        }

        void send(Request request) {
            connection.receive(
                    request instanceof Request.Command command
                            ? new Request.Command(command.session(), ++number, command.confirm(), command.operation())
                            : request);
            manager.settle(1);
        }

        @Override
        public void receive(List<Response> responses) {
            for (Response response : responses) {
                Response.read(new Decoder(Frames.bytesOf(response)));
                failures += response instanceof Response.Refused ? 1 : 0;
            }
        }

        @Override
        public void closed(String cause) {
            failures++;
        }
    }
}
