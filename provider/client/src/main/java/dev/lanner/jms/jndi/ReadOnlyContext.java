package dev.lanner.jms.jndi;

import java.util.Collections;
import java.util.Hashtable;
import java.util.Iterator;
import java.util.function.BiFunction;
import javax.naming.Binding;
import javax.naming.CompositeName;
import javax.naming.Context;
import javax.naming.InitialContext;
import javax.naming.Name;
import javax.naming.NameClassPair;
import javax.naming.NameParser;
import javax.naming.NamingEnumeration;
import javax.naming.NamingException;
import javax.naming.NotContextException;
import javax.naming.OperationNotSupportedException;

/**
 * A flat context over {@link Bindings}. Its superclass sends whatever is not overridden here to {@link
 * #getDefaultInitCtx}, which refuses. Closing it leaves its factories open, because programs go on using them.
 */
@SuppressWarnings("JdkObsolete") // JNDI has a Hashtable and Enumerations.
final class ReadOnlyContext extends InitialContext {
    private final Hashtable<Object, Object> environment;
    private final Bindings bindings;

    ReadOnlyContext(Hashtable<Object, Object> environment) throws NamingException {
        super(true);
        this.environment = environment;
        this.bindings = new Bindings(environment);
    }

    @Override
    public Object lookup(String name) throws NamingException {
        return find(name);
    }

    @Override
    public Object lookup(Name name) throws NamingException {
        return find(text(name));
    }

    @Override
    public NamingEnumeration<NameClassPair> list(String name) throws NamingException {
        return listing(
                name, (key, object) -> new NameClassPair(key, object.getClass().getName()));
    }

    @Override
    public NamingEnumeration<NameClassPair> list(Name name) throws NamingException {
        return list(text(name));
    }

    @Override
    public NamingEnumeration<Binding> listBindings(String name) throws NamingException {
        return listing(name, Binding::new);
    }

    @Override
    public NamingEnumeration<Binding> listBindings(Name name) throws NamingException {
        return listing(text(name), Binding::new);
    }

    @Override
    public NameParser getNameParser(String name) {
        return CompositeName::new;
    }

    @Override
    public NameParser getNameParser(Name name) {
        return CompositeName::new;
    }

    @Override
    public Hashtable<?, ?> getEnvironment() {
        return new Hashtable<>(environment);
    }

    @Override
    public String getNameInNamespace() {
        return "";
    }

    @Override
    public Object addToEnvironment(String key, Object value) throws NamingException {
        throw readOnly();
    }

    @Override
    public Object removeFromEnvironment(String key) throws NamingException {
        throw readOnly();
    }

    @Override
    protected Context getDefaultInitCtx() throws NamingException {
        throw readOnly();
    }

    @Override
    protected Context getURLOrDefaultInitCtx(String name) throws NamingException {
        throw readOnly();
    }

    @Override
    protected Context getURLOrDefaultInitCtx(Name name) throws NamingException {
        throw readOnly();
    }

    private Object find(String name) throws NamingException {
        return name.isEmpty() ? this : bindings.find(name);
    }

    private <T> NamingEnumeration<T> listing(String name, BiFunction<String, Object, T> item) throws NamingException {
        if (!name.isEmpty()) {
            throw new NotContextException("Lanner's context is flat. List the empty name.");
        }
        return new Listing<>(bindings.all().entrySet().stream()
                .map(entry -> item.apply(entry.getKey(), entry.getValue()))
                .iterator());
    }

    private static String text(Name name) {
        return String.join("/", Collections.list(name.getAll()));
    }

    private static NamingException readOnly() {
        return new OperationNotSupportedException(
                "Lanner's context can only be read. Change jndi.properties or the environment, and make a new one.");
    }

    private record Listing<T>(Iterator<T> items) implements NamingEnumeration<T> {
        @Override
        public boolean hasMore() {
            return items.hasNext();
        }

        @Override
        public T next() {
            return items.next();
        }

        @Override
        public boolean hasMoreElements() {
            return hasMore();
        }

        @Override
        public T nextElement() {
            return next();
        }

        @Override
        public void close() {}
    }
}
