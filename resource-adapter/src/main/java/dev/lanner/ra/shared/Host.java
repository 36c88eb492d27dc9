package dev.lanner.ra.shared;

import dev.lanner.client.LannerUrl;
import jakarta.resource.ResourceException;
import jakarta.resource.spi.InvalidPropertyException;
import jakarta.resource.spi.ResourceAdapter;
import org.jspecify.annotations.Nullable;

/** The adapter, as its factories, queues and activations see it. All of this works before it has started. */
public interface Host extends ResourceAdapter {
    static Host of(@Nullable ResourceAdapter adapter) throws ResourceException {
        if (adapter instanceof Host host) {
            return host;
        }
        throw new ResourceException("This object belongs to Lanner's resource adapter, but was given " + adapter + ".");
    }

    /** The URL for an object whose own, in the named property, may be unset or hold only options. */
    LannerUrl resolve(String property, @Nullable String own) throws InvalidPropertyException;

    /** Notes a connection factory, or throws if the server would not recover its transactions. */
    void admitFactory(LannerUrl url) throws InvalidPropertyException;

    /** The server's transaction that the calling thread is in, if there is one. */
    @Nullable
    ServerTransaction transaction();

    Links links() throws InvalidPropertyException;
}
