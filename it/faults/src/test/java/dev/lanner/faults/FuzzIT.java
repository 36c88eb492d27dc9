package dev.lanner.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lanner.client.Client;
import dev.lanner.client.Connector;
import dev.lanner.client.LannerUrl;
import dev.lanner.core.bytes.Decoder;
import dev.lanner.core.bytes.Encoder;
import dev.lanner.core.name.QueueName;
import dev.lanner.core.wire.Frame;
import dev.lanner.core.wire.Grant;
import dev.lanner.core.wire.Login;
import dev.lanner.core.wire.PasswordHash;
import dev.lanner.core.wire.QueueSettings;
import dev.lanner.core.wire.Request;
import dev.lanner.core.wire.Response;
import dev.lanner.core.wire.Right;
import dev.lanner.core.wire.SecurityChange;
import dev.lanner.jms.LannerConnectionFactory;
import jakarta.jms.JMSContext;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.SocketException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Sends nonsense to a real server with a small heap. {@code -Dseeds=N} runs more. */
class FuzzIT {
    private static final int SEEDS = Integer.getInteger("seeds", 250);
    private static final Login ADMIN = new Login("admin", "admin's password");
    private static final Login FUZZER = new Login("fuzzer", "fuzzer's password");

    private final Set<Class<?>> answers = new HashSet<>();

    @TempDir
    Path folder;

    @Test
    void nonsenseBeforeAndAfterLoginEndsOnlyItsOwnConnection() throws IOException {
        try (var server = new ServerProcess(folder);
                var factory = new LannerConnectionFactory(server.url())) {
            addUsers(server);
            try (JMSContext good = factory.createContext(ADMIN.user(), ADMIN.password());
                    JMSContext open = good.createContext(JMSContext.SESSION_TRANSACTED)) {
                var queue = good.createQueue("good");
                var consumer = good.createConsumer(queue);
                open.createProducer().send(queue, "unharmed");
                for (int seed = 0; seed < SEEDS; seed++) {
                    var nonsense = new Nonsense(seed);
                    byte[] stranger = hello(nonsense, Login.NONE);
                    send(server, null, seed % 4 == 0 ? nonsense.noise() : nonsense.damage(stranger), false);
                    send(server, hello(nonsense, FUZZER), nonsense.commands(30), true);
                    send(server, hello(nonsense, FUZZER), nonsense.damage(nonsense.commands(4)), false);

                    assertThat(server.log()).as("seed %d", seed).doesNotContain("SEVERE", "Exception", "OutOfMemory");
                    good.createProducer().send(queue, "seed " + seed);
                    assertThat(consumer.receiveBody(String.class, 30_000)).isEqualTo("seed " + seed);
                }
                open.commit(); // Would roll back if its link had been dropped.
                assertThat(consumer.receiveBody(String.class, 30_000)).isEqualTo("unharmed");
            }
        }
        assertThat(answers)
                .contains(
                        Response.Done.class,
                        Response.Refused.class,
                        Response.Dismissed.class,
                        Response.Queues.class,
                        Response.Delivery.class);
    }

    private static void addUsers(ServerProcess server) {
        try (var connector = new Connector(LannerUrl.parse(server.url()));
                Client client = connector.connect()) {
            client.security().addUser(ADMIN.user(), PasswordHash.of(ADMIN.password(), 1), true);
            client.security().addUser(FUZZER.user(), PasswordHash.of(FUZZER.password(), 1), false);
            client.security()
                    .changeRights(SecurityChange.How.ALLOW, FUZZER.user(), Set.of(Right.CREATE), Grant.MACHINE);
            client.admin().create(QueueName.parse("good"), QueueSettings.DEFAULT);
        }
    }

    private static byte[] hello(Nonsense nonsense, Login login) {
        var out = new Encoder(64);
        new Request.Hello(Frame.VERSION, nonsense.uuid(), 0, true, login).writeWithLength(out);
        return out.toBytes();
    }

    /** Returns once the server has closed the link, or has run every command. */
    private void send(ServerProcess server, byte[] hello, byte[] bytes, boolean wellFormed) throws IOException {
        try (var socket = new Socket(InetAddress.getLoopbackAddress(), server.port())) {
            socket.setSoTimeout(30_000);
            var in = new DataInputStream(socket.getInputStream());
            if (hello != null) {
                socket.getOutputStream().write(hello);
                assertThat(read(in)).isInstanceOf(Response.Welcome.class);
            }
            try {
                socket.getOutputStream().write(bytes);
                if (!wellFormed) {
                    socket.shutdownOutput();
                }
                while (true) {
                    Response answer = read(in);
                    answers.add(answer.getClass());
                    if (answer instanceof Response.Done done && done.session() == Nonsense.LAST_SESSION) {
                        return;
                    }
                    assertThat(hello != null || answer instanceof Response.Dismissed)
                            .as("%s before a login", answer)
                            .isTrue();
                }
            } catch (EOFException | SocketException closed) {
                return;
            }
        }
    }

    private static Response read(DataInputStream in) throws IOException {
        byte[] frame = new byte[in.readInt()];
        in.readFully(frame);
        return Response.read(new Decoder(frame));
    }
}
