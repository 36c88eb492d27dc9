package dev.lanner.core.wire;

import dev.lanner.core.bytes.Decoder;
import dev.lanner.core.bytes.Digests;
import dev.lanner.core.bytes.Encoder;
import java.util.List;
import java.util.UUID;

/** A frame from a client to the queue manager. */
public sealed interface Request extends Frame {
    static Request read(Decoder in) {
        int type = in.int8();
        return switch (type) {
            case Hello.TYPE -> Hello.read(in);
            case Replay.TYPE -> new Replay(in.list(MessageRef::read));
            case Ping.TYPE -> new Ping();
            case Command.TYPE -> new Command(in.count(), in.number(), in.bool(), Operation.read(in));
            case Peer.TYPE -> new Peer(PeerFrame.read(in));
            default -> throw Decoder.malformed("no request has type " + type);
        };
    }

    /**
     * The first frame on a link.
     *
     * @param key a secret that the client keeps across reconnects, and by which alone it can resume its sessions
     * @param ticket 0 at first; on a reconnect, the {@link Response.Welcome#firstId} of the link before
     * @param createQueues whether a missing queue is created on first use
     */
    record Hello(int version, UUID key, long ticket, boolean createQueues, Login login) implements Request {
        static final int TYPE = 1;
        private static final int MAGIC = 0x4C4E4E52; // "LNNR"

        private static Hello read(Decoder in) {
            if (in.int32() != MAGIC) {
                throw Decoder.malformed("the peer does not speak Lanner's protocol");
            }
            int version = in.count();
            if (version != Frame.VERSION) {
                in.skip(in.remaining()); // The rest has a layout that this version does not know.
                return new Hello(version, new UUID(0, 0), 0, false, Login.NONE);
            }
            return new Hello(version, in.uuid(), in.number(), in.bool(), new Login(in.text(), in.text()));
        }

        /** The client's id, which others see in the names of its temporary queues. The key cannot be worked out from it. */
        public static UUID clientOf(UUID key) {
            return new Decoder(Digests.sha256(new Encoder(16).uuid(key).array())).uuid();
        }

        @Override
        public void write(Encoder out) {
            out.int8(TYPE)
                    .int32(MAGIC)
                    .number(version)
                    .uuid(key)
                    .number(ticket)
                    .bool(createQueues)
                    .text(login.user())
                    .text(login.password());
        }
    }

    /**
     * Sent once after each reconnect, before any command, even if empty: the messages that were
     * acknowledged automatically but are not known to be removed for good. Any later {@link SessionOperation.Sync} covers it.
     */
    record Replay(List<MessageRef> acknowledged) implements Request {
        static final int TYPE = 2;

        @Override
        public void write(Encoder out) {
            out.int8(TYPE).list(acknowledged, MessageRef::write);
        }
    }

    /** Shows that the client is alive, and asks for a {@link Response.Pong}. */
    record Ping() implements Request {
        static final int TYPE = 3;

        @Override
        public void write(Encoder out) {
            out.int8(TYPE);
        }
    }

    /**
     * One operation of a session. A session comes into being with its first command.
     *
     * @param number rises with each command of the session, across reconnects too
     * @param confirm whether success is answered; a refusal always is
     */
    record Command(int session, long number, boolean confirm, Operation operation) implements Request {
        static final int TYPE = 4;

        @Override
        public void write(Encoder out) {
            operation.write(out.int8(TYPE).number(session).number(number).bool(confirm));
        }
    }

    /** From a queue manager that has logged in as a client does. */
    record Peer(PeerFrame frame) implements Request {
        static final int TYPE = 5;

        @Override
        public void write(Encoder out) {
            frame.write(out.int8(TYPE));
        }
    }
}
