package dev.lanner.jms;

import dev.lanner.client.Client;
import dev.lanner.client.ClientSession;
import dev.lanner.jms.message.Messages;
import jakarta.jms.JMSException;
import jakarta.jms.Session;
import org.jspecify.annotations.Nullable;

/**
 * What a session stands on: for the MessageQueue API, not for applications.
 *
 * @param managed whether a container or a transaction manager decides the outcome of the session's work
 */
public record Underlying(Client client, ClientSession session, Messages messages, boolean managed) {
    /** Null for another provider's session. */
    public static @Nullable Underlying of(Session wrapped) throws JMSException {
        LannerSession own = LannerSession.under(wrapped);
        if (own == null) {
            return null;
        }
        boolean managed = own instanceof ContainerSession || own instanceof LannerXaSession;
        ClientSession session = own.enlisted();
        session.sender().publishAs(own.connection.publisher()); // A pooled session still has its last user's name.
        return new Underlying(own.connection.client, session, own.connection.messages, managed);
    }
}
