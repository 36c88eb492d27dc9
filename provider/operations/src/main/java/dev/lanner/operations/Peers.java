package dev.lanner.operations;

import dev.lanner.client.Client;
import dev.lanner.core.name.QueueName;
import dev.lanner.core.wire.Login;
import dev.lanner.core.wire.PeerSettings;

/** Adds a peer, or replaces its settings, from what an operator gave. */
public final class Peers {
    private Peers() {}

    /** A password without a user is that of the user with this queue manager's name. */
    public static void set(Client client, PeerSettings peer, String user, String password) {
        if (peer.url().isEmpty() && !(user + password).isEmpty()) {
            throw Fields.invalid("A login needs the URL at which to use it. Nothing was changed");
        }
        boolean asItself = user.isEmpty() && !password.isEmpty();
        client.peers()
                .set(
                        peer,
                        new Login(
                                asItself
                                        ? QueueName.foldCase(
                                                client.admin().machine().name())
                                        : user,
                                password));
    }
}
