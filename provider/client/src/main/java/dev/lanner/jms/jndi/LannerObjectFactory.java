package dev.lanner.jms.jndi;

import dev.lanner.client.LannerUrl;
import dev.lanner.jms.message.References;
import java.util.Hashtable;
import javax.naming.Context;
import javax.naming.Name;
import javax.naming.NamingException;
import javax.naming.RefAddr;
import javax.naming.Reference;
import javax.naming.spi.ObjectFactory;
import org.jspecify.annotations.Nullable;

/**
 * Makes a connection factory, a queue or a topic from a reference in another JNDI provider. The reference's class name
 * says which. A factory takes {@code url}, {@code userName} and {@code password}, and a destination {@code name}.
 */
public final class LannerObjectFactory implements ObjectFactory {
    private static final String PASSWORD = "password";

    /** Null for anything else, so that JNDI can try other object factories. */
    @Override
    public @Nullable Object getObjectInstance(
            @Nullable Object stored,
            @Nullable Name name,
            @Nullable Context context,
            @Nullable Hashtable<?, ?> environment)
            throws NamingException {
        if (!(stored instanceof Reference reference)) {
            return null;
        }
        String type = reference.getClassName();
        if (!type.startsWith("jakarta.jms.") && !type.startsWith("dev.lanner.jms.")) {
            return null;
        } else if (type.endsWith("ConnectionFactory")) {
            String url = attribute(reference, References.URL);
            return Administered.factory(
                    References.URL,
                    url == null ? LannerUrl.DEFAULT : url,
                    attribute(reference, References.USER_NAME),
                    attribute(reference, PASSWORD));
        } else if (type.endsWith("Queue")) {
            return Administered.queue(References.NAME, attribute(reference, References.NAME));
        } else if (type.endsWith("Topic")) {
            return Administered.topic(References.NAME, attribute(reference, References.NAME));
        }
        return null;
    }

    private static @Nullable String attribute(Reference reference, String name) {
        RefAddr address = reference.get(name);
        return address != null && address.getContent() instanceof String text ? text : null;
    }
}
