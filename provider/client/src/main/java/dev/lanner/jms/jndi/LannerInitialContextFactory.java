package dev.lanner.jms.jndi;

import java.util.Hashtable;
import javax.naming.Context;
import javax.naming.NamingException;
import javax.naming.spi.InitialContextFactory;
import org.jspecify.annotations.Nullable;

/**
 * Makes a read-only context from {@code jndi.properties}.
 *
 * <pre>
 * java.naming.factory.initial = dev.lanner.jms.jndi.LannerInitialContextFactory
 * java.naming.provider.url = lanner://localhost
 * queue.jms/Orders = orders
 * topic.jms/Prices = prices
 * </pre>
 */
public final class LannerInitialContextFactory implements InitialContextFactory {
    @Override
    @SuppressWarnings("JdkObsolete") // JNDI takes a Hashtable.
    public Context getInitialContext(@Nullable Hashtable<?, ?> environment) throws NamingException {
        return new ReadOnlyContext(environment == null ? new Hashtable<>() : new Hashtable<>(environment));
    }
}
