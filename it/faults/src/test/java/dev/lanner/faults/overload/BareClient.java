package dev.lanner.faults.overload;

import dev.lanner.core.bytes.Decoder;
import dev.lanner.core.bytes.Encoder;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.message.BodyType;
import dev.lanner.core.message.EncodedMessage;
import dev.lanner.core.message.Envelope;
import dev.lanner.core.message.MessageId;
import dev.lanner.core.name.QueueName;
import dev.lanner.core.wire.Access;
import dev.lanner.core.wire.ConsumerOperation;
import dev.lanner.core.wire.Frame;
import dev.lanner.core.wire.Login;
import dev.lanner.core.wire.Operation;
import dev.lanner.core.wire.QueueOperation;
import dev.lanner.core.wire.QueueStatus;
import dev.lanner.core.wire.QueuedMessage;
import dev.lanner.core.wire.Request;
import dev.lanner.core.wire.Response;
import dev.lanner.core.wire.SessionOperation;
import dev.lanner.core.wire.Use;
import java.io.DataInputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.locks.ReentrantLock;

/** Speaks the protocol on one socket with no thread of its own, so it reads only when a test tells it to. */
final class BareClient implements AutoCloseable {
    private static final byte[] PART = new byte[EncodedMessage.PART_BYTES_MAX];

    private final Socket socket = new Socket();
    private final ReentrantLock writing = new ReentrantLock();
    private final UUID key = UUID.randomUUID();
    private final DataInputStream in;
    private final Response.Welcome welcome;
    private long lastNumber;
    private int session = 1;

    BareClient(int port) throws IOException {
        socket.setTcpNoDelay(true);
        socket.setSoTimeout(120_000);
        socket.setReceiveBufferSize(32 * 1024);
        socket.setSendBufferSize(64 * 1024);
        socket.connect(new InetSocketAddress(InetAddress.getLoopbackAddress(), port));
        in = new DataInputStream(socket.getInputStream());
        write(new Request.Hello(Frame.VERSION, key, 0, true, Login.NONE), 0);
        welcome = next(Response.Welcome.class);
    }

    UUID id() {
        return Request.Hello.clientOf(key);
    }

    BareClient inSession(int number) {
        session = number;
        return this;
    }

    void tell(Operation operation) throws IOException {
        write(new Request.Command(session, ++lastNumber, false, operation), 0);
    }

    void call(Operation operation) throws IOException {
        ask(operation);
        awaitDone();
    }

    void ask(Operation operation) throws IOException {
        write(new Request.Command(session, ++lastNumber, true, operation), 0);
    }

    void awaitDone() throws IOException {
        next(Response.Done.class);
    }

    void subscribe(int consumer, String queue) throws IOException {
        tell(new ConsumerOperation.Subscribe(consumer, queue, "", true, Access.SHARED, null));
    }

    /** Asks for one message, and for as much read-ahead as it can get if it is greedy. */
    void demand(int consumer, boolean greedy) throws IOException {
        tell(new ConsumerOperation.Demand(
                consumer, 0, greedy ? 4096 : 0, greedy ? 4 * 1024 * 1024 : 0, ConsumerOperation.Need.WAITING));
    }

    QueuedMessage nextDelivery() throws IOException {
        return next(Response.Delivery.class).message();
    }

    List<QueuedMessage> nextPage() throws IOException {
        return next(Response.Page.class).messages();
    }

    /** Sends a message with so many full parts after its first, and asks for an answer. */
    void send(String queue, boolean persistent, int firstBytes, int laterParts) throws IOException {
        for (int part = 1; part <= laterParts; part++) {
            tell(new SessionOperation.SendPart(part, PART));
        }
        var id = new MessageId(welcome.manager(), welcome.firstId() + lastNumber);
        byte[] head = new Envelope(id, QueueName.parse(queue), persistent, 4, 1, 0, 0, null, null, null, Map.of())
                .encode(BodyType.BYTES, ByteBuffer.wrap(PART, 0, firstBytes))
                .joined();
        ask(new SessionOperation.Send(queue, Use.SEND, 0, 1 + laterParts, head, ""));
    }

    /** Writes the start of a large part, and then nothing more, not even a ping. */
    void stopInTheMiddleOfAPart() throws IOException {
        writing.lock();
        write(
                new Request.Command(session, ++lastNumber, false, new SessionOperation.SendPart(1, PART)),
                PART.length - 30_000);
    }

    /** The number of messages in each queue. */
    Map<String, Long> depths() throws IOException {
        Map<String, Long> depths = new HashMap<>();
        for (String last = ""; ; ) {
            tell(new QueueOperation.ListQueues(last));
            List<QueueStatus> page = next(Response.Queues.class).queues();
            if (page.isEmpty()) {
                return depths;
            }
            page.forEach(queue -> depths.put(queue.name(), queue.messages()));
            last = page.get(page.size() - 1).name();
        }
    }

    void ping() {
        if (writing.tryLock()) {
            try {
                write(new Request.Ping(), 0);
            } catch (IOException dropped) {
                // A test that needs the link finds out for itself.
            } finally {
                writing.unlock();
            }
        }
    }

    @Override
    public void close() throws IOException {
        socket.close();
    }

    /** Skips other responses, and throws a refusal. */
    private <T extends Response> T next(Class<T> type) throws IOException {
        while (true) {
            Response response = Response.read(new Decoder(in.readNBytes(in.readInt())));
            if (type.isInstance(response)) {
                return type.cast(response);
            } else if (response instanceof Response.Refused refused) {
                throw new LannerException(refused.code(), refused.cause());
            } else if (response instanceof Response.Dismissed dismissed) {
                throw new IOException(dismissed.cause());
            }
        }
    }

    private void write(Request request, int bytesLeftOut) throws IOException {
        var out = new Encoder(128);
        request.writeWithLength(out);
        writing.lock();
        try {
            socket.getOutputStream().write(out.array(), 0, out.size() - bytesLeftOut);
        } finally {
            writing.unlock();
        }
    }
}
