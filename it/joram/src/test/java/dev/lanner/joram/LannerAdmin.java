package dev.lanner.joram;

import dev.lanner.client.Client;
import dev.lanner.client.Connector;
import dev.lanner.client.LannerUrl;
import dev.lanner.core.name.QueueName;
import dev.lanner.core.wire.Login;
import dev.lanner.core.wire.QueueSettings;
import dev.lanner.jms.LannerConnectionFactory;
import dev.lanner.jms.jndi.LannerInitialContextFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import javax.naming.Context;
import javax.naming.InitialContext;
import javax.naming.NamingException;
import junit.framework.TestCase;
import org.objectweb.jtests.jms.admin.Admin;

/** Makes the destinations and factories that one test of the suite asks for, and offers them through Lanner's JNDI. */
public final class LannerAdmin implements Admin {
    /** The suite makes this class by its name, on the test's thread, and can pass it nothing. */
    private static final ThreadLocal<String> URL = new ThreadLocal<>();

    private final Connector connector = new Connector(LannerUrl.parse(URL.get()));
    private final Client client = connector.connect(Login.NONE);
    private final Properties environment = new Properties();
    private final List<LannerConnectionFactory> factories = new ArrayList<>();

    public LannerAdmin() {
        environment.put(Context.INITIAL_CONTEXT_FACTORY, LannerInitialContextFactory.class.getName());
        environment.put(Context.PROVIDER_URL, URL.get());
    }

    static void run(TestCase test, String url) throws Throwable {
        URL.set(url);
        test.runBare();
    }

    @Override
    public String getName() {
        return "Lanner";
    }

    @Override
    @SuppressWarnings("BanJNDI") // This context holds only what the environment names.
    public Context createContext() throws NamingException {
        var context = new InitialContext(environment);
        factories.add((LannerConnectionFactory) context.lookup("ConnectionFactory"));
        return context;
    }

    @Override
    public void createQueue(String name) {
        client.admin().create(QueueName.parse(name), QueueSettings.DEFAULT);
        environment.put("queue." + name, name);
    }

    @Override
    public void createTopic(String name) {
        client.admin().create(QueueName.topic(name), QueueSettings.DEFAULT);
        environment.put("topic." + name, name);
    }

    @Override
    public void deleteQueue(String name) {
        environment.remove("queue." + name);
        client.admin().delete(QueueName.parse(name));
    }

    @Override
    public void deleteTopic(String name) {
        environment.remove("topic." + name);
        client.admin().delete(QueueName.topic(name));
    }

    /** An empty URL gives the context's own factory another name. */
    @Override
    public void createConnectionFactory(String name) {
        environment.put("connectionFactory." + name, "");
    }

    @Override
    public void createQueueConnectionFactory(String name) {
        createConnectionFactory(name);
    }

    @Override
    public void createTopicConnectionFactory(String name) {
        createConnectionFactory(name);
    }

    @Override
    public void deleteConnectionFactory(String name) {
        environment.remove("connectionFactory." + name);
    }

    @Override
    public void deleteQueueConnectionFactory(String name) {
        deleteConnectionFactory(name);
    }

    @Override
    public void deleteTopicConnectionFactory(String name) {
        deleteConnectionFactory(name);
    }

    @Override
    public void start() {}

    @Override
    public void stop() {
        factories.forEach(LannerConnectionFactory::close);
        client.close();
        connector.close();
    }

    /** {@link JoramIT} owns the queue manager. */
    @Override
    public void startServer() {}

    @Override
    public void stopServer() {}
}
