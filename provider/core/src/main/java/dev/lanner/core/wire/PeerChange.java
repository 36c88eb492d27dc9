package dev.lanner.core.wire;

import dev.lanner.core.bytes.Decoder;
import dev.lanner.core.bytes.Encoder;
import java.util.UUID;

/** A change to how a queue manager stands to others. Only an administrator may make one. */
public sealed interface PeerChange {
    void write(Encoder out);

    static PeerChange read(Decoder in) {
        int type = in.int8();
        return switch (type) {
            case SetPeer.TYPE -> new SetPeer(PeerSettings.read(in), new Login(in.text(), in.text()));
            case RemovePeer.TYPE -> new RemovePeer(in.text());
            case SetName.TYPE -> new SetName(in.text());
            case SetOnline.TYPE -> new SetOnline(in.bool());
            case Renew.TYPE -> new Renew(in.uuid());
            case KeepPeer.TYPE -> new KeepPeer(PeerSettings.read(in), new Login(in.text(), in.text()));
            default -> throw Decoder.malformed("no change of peers has type " + type);
        };
    }

    /** Adds a peer or replaces its settings. Whichever queue manager next gives that name is taken to be it. */
    record SetPeer(PeerSettings settings, Login login) implements PeerChange {
        static final int TYPE = 1;

        @Override
        public void write(Encoder out) {
            settings.write(out.int8(TYPE));
            out.text(login.user()).text(login.password());
        }
    }

    /** As {@link SetPeer}, but a peer that has these settings and this login already keeps its link and its id. */
    record KeepPeer(PeerSettings settings, Login login) implements PeerChange {
        static final int TYPE = 6;

        @Override
        public void write(Encoder out) {
            settings.write(out.int8(TYPE));
            out.text(login.user()).text(login.password());
        }
    }

    /** Refused while messages wait for it. */
    record RemovePeer(String name) implements PeerChange {
        static final int TYPE = 2;

        @Override
        public void write(Encoder out) {
            out.int8(TYPE).text(name);
        }
    }

    /** Names this queue manager. */
    record SetName(String name) implements PeerChange {
        static final int TYPE = 3;

        @Override
        public void write(Encoder out) {
            out.int8(TYPE).text(name);
        }
    }

    /** Offline, it has no link to any peer. It still takes sends. */
    record SetOnline(boolean online) implements PeerChange {
        static final int TYPE = 4;

        @Override
        public void write(Encoder out) {
            out.int8(TYPE).bool(online);
        }
    }

    /** Gives a copied or restored queue manager this new id. */
    record Renew(UUID id) implements PeerChange {
        static final int TYPE = 5;

        @Override
        public void write(Encoder out) {
            out.int8(TYPE).uuid(id);
        }
    }
}
