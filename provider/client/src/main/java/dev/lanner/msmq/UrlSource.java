package dev.lanner.msmq;

import static dev.lanner.msmq.MessageQueueException.required;
import static dev.lanner.msmq.MessageQueueException.translating;

import dev.lanner.client.Client;
import dev.lanner.client.Connector;
import dev.lanner.client.LannerUrl;
import dev.lanner.client.Secrets;
import dev.lanner.jms.message.Messages;
import org.jspecify.annotations.Nullable;

/** A connection of our own, to a URL. The environment's login is read for each, because a mounted file can change. */
final class UrlSource implements Source {
    private final Connector connector;
    private final Messages jms;
    private @Nullable Client client;

    UrlSource(String url) {
        LannerUrl parsed = translating(() -> LannerUrl.parse(required(url, "URL")));
        this.jms = translating(() -> Messages.allowing(parsed.allowedClasses()));
        this.connector = new Connector(parsed);
    }

    @Override
    public synchronized Lane open() {
        if (client == null) {
            client = connector.connect(Secrets.login(System.getenv(), "LANNER"));
            client.start();
        }
        return Lane.open(client, jms);
    }

    @Override
    public @Nullable Lane enlisted() {
        return null;
    }

    @Override
    public boolean isContainer() {
        return false;
    }

    @Override
    public synchronized Runnable detach() {
        Client last = client;
        client = null;
        return last == null ? () -> {} : last::close;
    }

    /** Lets go of an embedded queue manager. */
    void close() {
        connector.close();
    }
}
