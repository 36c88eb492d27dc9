package dev.lanner.manager.engine.peer;

import dev.lanner.core.wire.Login;

/** One attempt to open a link to a peer. Whoever makes it ends it in a turn of the engine, with a link or a failure. */
public final class Call {
    final Peer peer;

    private final String url;
    private final Login login;
    private final Switchboard switchboard;

    Call(Peer peer, Switchboard switchboard) {
        this.peer = peer;
        this.switchboard = switchboard;
        url = peer.settings.url();
        login = peer.login;
    }

    public String peerName() {
        return peer.name();
    }

    public String url() {
        return url;
    }

    public Login login() {
        return login;
    }

    public void failed(String cause) {
        switchboard.ended(this, cause);
    }
}
