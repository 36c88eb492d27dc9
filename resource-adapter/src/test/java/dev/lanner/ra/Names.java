package dev.lanner.ra;

import java.util.Hashtable;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import javax.naming.Context;
import javax.naming.NameNotFoundException;
import javax.naming.spi.InitialContextFactory;

/** The server's JNDI. */
public final class Names implements InitialContextFactory {
    private static final Map<String, Object> BOUND = new ConcurrentHashMap<>();

    static void bind(Map<String, Object> names) {
        System.setProperty(Context.INITIAL_CONTEXT_FACTORY, Names.class.getName());
        BOUND.putAll(names);
    }

    static void forget() {
        BOUND.clear();
        System.clearProperty(Context.INITIAL_CONTEXT_FACTORY);
    }

    @Override
    public Context getInitialContext(Hashtable<?, ?> environment) {
        return InServer.fake(Context.class, (proxy, method, arguments) -> {
            if (!BOUND.containsKey((String) arguments[0])) {
                throw new NameNotFoundException();
            }
            return BOUND.get((String) arguments[0]);
        });
    }
}
