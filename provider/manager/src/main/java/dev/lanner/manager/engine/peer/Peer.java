package dev.lanner.manager.engine.peer;

import dev.lanner.core.bytes.Decoder;
import dev.lanner.core.bytes.Encoder;
import dev.lanner.core.wire.Login;
import dev.lanner.core.wire.PeerSettings;
import dev.lanner.manager.engine.base.Item;
import dev.lanner.manager.engine.base.Recorder;
import dev.lanner.manager.engine.base.Time;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Another queue manager, as an administrator named it or as it introduced itself. */
final class Peer {
    static final UUID UNKNOWN = new UUID(0, 0);

    final Item item;
    PeerSettings settings;
    Login login;

    /** The queue manager that has this name. Another that claims the name is refused. */
    UUID id = UNKNOWN;

    /** The one that had it before. Its ledger is kept, because it may come back, as the original of a copy or from a backup. */
    UUID formerId = UNKNOWN;

    @Nullable
    PeerLink link;

    @Nullable
    Call call;

    Time.@Nullable Alarm redial;
    long redialAt;
    long pauseMillis;
    String lastError = "";

    // The item calls this peer only later.
    @SuppressWarnings("NullAway")
    Peer(PeerSettings settings, Login login, Recorder recorder) {
        this.settings = settings;
        this.login = login;
        item = new Item(recorder, Item.Kind.PEER, this::write);
    }

    static Peer restore(Item.Saved saved, Recorder recorder) {
        Decoder in = saved.fields();
        var peer = new Peer(PeerSettings.read(in), new Login(in.text(), in.text()), recorder);
        peer.id = in.uuid();
        peer.formerId = in.uuid();
        peer.item.succeed(saved);
        return peer;
    }

    String name() {
        return settings.name();
    }

    /** The link, once both sides have accepted each other. */
    @Nullable
    PeerLink working() {
        return link != null && link.isUp() ? link : null;
    }

    /** A lasting failure is logged once. */
    void failed(String cause) {
        if (!cause.equals(lastError)) {
            System.getLogger(Peer.class.getName())
                    .log(System.Logger.Level.WARNING, "No link to the peer ''{0}''. {1}", name(), cause);
        }
        lastError = cause;
    }

    private void write(Encoder out) {
        settings.write(out);
        out.text(login.user()).text(login.password()).uuid(id).uuid(formerId);
    }
}
