package dev.lanner.servers;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jboss.arquillian.container.spi.client.container.ContainerConfiguration;
import org.jboss.arquillian.container.spi.client.container.DeployableContainer;
import org.jboss.arquillian.container.spi.client.container.DeploymentException;
import org.jboss.arquillian.container.spi.client.container.LifecycleException;
import org.jboss.arquillian.container.spi.client.protocol.ProtocolDescription;
import org.jboss.arquillian.container.spi.client.protocol.metadata.HTTPContext;
import org.jboss.arquillian.container.spi.client.protocol.metadata.ProtocolMetaData;
import org.jboss.arquillian.container.spi.client.protocol.metadata.Servlet;
import org.jboss.arquillian.core.spi.LoadableExtension;
import org.jboss.shrinkwrap.api.Archive;

/** Arquillian's container: one server for the whole run, with Lanner embedded, secured and as its default JMS provider. */
public final class SharedServer implements DeployableContainer<SharedServer.NoSettings> {
    static final String KIND = System.getProperty("lanner.server");

    static AppServer server;
    static Outside queueManager;
    static int httpPort;

    private static final String DECLARATIONS = """
            [[queue]]
            name = "declared"
            kind = "transactional"

            [[group]]
            name = "auditors"

            [[grant]]
            who = "auditors"
            on = "declared"
            allow = ["peek"]
            """;

    /** Found through META-INF/services. */
    public static final class Extension implements LoadableExtension {
        @Override
        public void register(ExtensionBuilder builder) {
            builder.service(DeployableContainer.class, SharedServer.class);
        }
    }

    /** The server picks its own ports. */
    public static final class NoSettings implements ContainerConfiguration {
        @Override
        public void validate() {}
    }

    /** It has a space in its name, and stays after the run, for its logs. */
    static Path folder(String name) {
        return Path.of("target", "test runs", name).toAbsolutePath();
    }

    @Override
    public Class<NoSettings> getConfigurationClass() {
        return NoSettings.class;
    }

    @Override
    public ProtocolDescription getDefaultProtocol() {
        return new ProtocolDescription("Servlet 5.0");
    }

    @Override
    public void start() throws LifecycleException {
        try {
            String port = String.valueOf(Ports.free());
            server = AppServer.install(KIND, folder("embedded"));
            httpPort = Ports.free();
            Path declarations = Files.writeString(server.folder().resolve("queues.toml"), DECLARATIONS);
            server.setUp(
                            "--default",
                            "--port",
                            port,
                            "--set",
                            "Tls=true",
                            "--set",
                            "HttpPort=" + httpPort,
                            "--set",
                            "Declarations=" + declarations,
                            "--queue",
                            "declared",
                            "--queue",
                            "configured",
                            "--topic",
                            "configured")
                    .orThrow();
            server.jvmOptions.add("-XX:SoftRefLRUPolicyMSPerMB=0"); // So that a cache is not taken for a leak.
            server.start();
            queueManager = new Outside(server.started().awaitTlsUrl());
            queueManager.addUsers();
        } catch (IOException e) {
            throw new LifecycleException("The server did not start", e);
        }
    }

    @Override
    public void stop() {
        queueManager.close();
        server.close();
    }

    @Override
    public ProtocolMetaData deploy(Archive<?> archive) throws DeploymentException {
        try {
            server.deploy(Wars.export(archive));
        } catch (IOException e) {
            throw new DeploymentException(archive.getName() + " was not deployed", e);
        }
        var http = new HTTPContext("127.0.0.1", server.uri("/").getPort());
        http.add(new Servlet("ArquillianServletRunnerEE9", archive.getName().replace(".war", "")));
        return new ProtocolMetaData().addContext(http);
    }

    @Override
    public void undeploy(Archive<?> archive) throws DeploymentException {
        try {
            server.undeploy(archive.getName());
        } catch (IOException e) {
            throw new DeploymentException(archive.getName() + " was not undeployed", e);
        }
    }
}
