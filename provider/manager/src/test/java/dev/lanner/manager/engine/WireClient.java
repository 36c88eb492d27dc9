package dev.lanner.manager.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lanner.core.error.ErrorCode;
import dev.lanner.core.error.LannerException;
import dev.lanner.core.message.EncodedMessage;
import dev.lanner.core.message.MessageId;
import dev.lanner.core.wire.Access;
import dev.lanner.core.wire.BranchId;
import dev.lanner.core.wire.BranchOperation;
import dev.lanner.core.wire.BranchStatus;
import dev.lanner.core.wire.BranchStep;
import dev.lanner.core.wire.ConsumerOperation;
import dev.lanner.core.wire.ConsumerOperation.Need;
import dev.lanner.core.wire.Frame;
import dev.lanner.core.wire.Link;
import dev.lanner.core.wire.Login;
import dev.lanner.core.wire.Membership;
import dev.lanner.core.wire.Memo;
import dev.lanner.core.wire.MessageOperation;
import dev.lanner.core.wire.MessageRef;
import dev.lanner.core.wire.Operation;
import dev.lanner.core.wire.QueueOperation;
import dev.lanner.core.wire.QueueProperties;
import dev.lanner.core.wire.QueueSettings;
import dev.lanner.core.wire.QueueStatus;
import dev.lanner.core.wire.QueuedMessage;
import dev.lanner.core.wire.Request;
import dev.lanner.core.wire.Response;
import dev.lanner.core.wire.SessionOperation;
import dev.lanner.core.wire.Use;
import dev.lanner.manager.engine.security.Entrance;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.stream.Stream;

/** A client with one session that speaks the protocol directly, so that a test controls every frame. */
final class WireClient implements Link.Receiver {
    static final Entrance LOOPBACK = Entrance.network("127.0.0.1", true, false, null);

    final UUID key;
    final UUID id;
    Login login = Login.NONE;
    Entrance entrance = Entrance.IN_PROCESS;
    final Map<Long, Response> answers = new HashMap<>();
    private final Map<Integer, Reader> readers = new HashMap<>();
    private final Rig rig;
    Connection connection;
    Response.Welcome welcome;
    Response.Dismissed dismissed;
    String publisher = "";
    boolean closed;
    long lastNumber;
    int transactedSends;
    private long nextMessageId;

    WireClient(Rig rig, UUID key) {
        this.rig = rig;
        this.key = key;
        id = Request.Hello.clientOf(key);
    }

    void connect(boolean inProcess) {
        entrance = inProcess ? Entrance.IN_PROCESS : LOOPBACK;
        connect();
    }

    void connect() {
        sayHello();
        rig.settle();
        closed = false;
        nextMessageId = welcome.firstId();
    }

    void sayHello() {
        readers.clear();
        transactedSends = 0;
        connection = rig.engine.connect(this, entrance);
        connection.receive(
                new Request.Hello(Frame.VERSION, key, welcome == null ? 0 : welcome.firstId(), false, login));
    }

    void reconnect(MessageRef... acknowledged) {
        connect();
        connection.receive(new Request.Replay(List.of(acknowledged)));
        call(new SessionOperation.Sync());
    }

    void die() {
        connection.lost();
        rig.settle();
    }

    @Override
    public void receive(List<Response> responses) {
        for (Response response : responses) {
            if (response instanceof Response.Welcome r) {
                welcome = r;
            } else if (response instanceof Response.Dismissed r) {
                dismissed = r;
            } else if (response instanceof Response.Done r) {
                answers.put(r.number(), r);
            } else if (response instanceof Response.Refused r) {
                answers.put(r.number(), r);
            } else if (response instanceof Response.Answer r) {
                answers.put(r.number(), r);
            } else if (response instanceof Response.Delivery r && r.epoch() == readers.get(r.consumer()).epoch) {
                readers.get(r.consumer()).buffer.add(r.message());
            } else if (response instanceof Response.Empty r && r.epoch() == readers.get(r.consumer()).epoch) {
                readers.get(r.consumer()).foundEmpty = true;
            } else if (response instanceof Response.Recall r && r.epoch() == readers.get(r.consumer()).epoch) {
                readers.get(r.consumer()).recalled = true;
            } else if (response instanceof Response.Cancelled r) {
                readers.get(r.consumer()).cancelled = r.code();
                readers.get(r.consumer()).cancelledBecause = r.cause();
            }
        }
    }

    @Override
    public void closed(String cause) {
        closed = true;
    }

    /** Hands the engine a command, and does not end the turn. */
    long post(Operation operation, boolean confirm) {
        connection.receive(new Request.Command(1, ++lastNumber, confirm, operation));
        return lastNumber;
    }

    Response call(Operation operation) {
        return await(post(operation, true));
    }

    Response await(long number) {
        rig.settle();
        Response answer = answers.remove(number);
        assertThat(answer).as("the answer to command %d", number).isNotNull();
        if (answer instanceof Response.Refused refused) {
            throw new LannerException(refused.code(), refused.cause());
        }
        return answer;
    }

    WireClient create(String queue) {
        return create(queue, QueueSettings.DEFAULT);
    }

    WireClient create(String queue, QueueSettings settings) {
        call(new QueueOperation.CreateQueue(queue, settings, QueueProperties.DEFAULT));
        return this;
    }

    WireClient create(String queue, QueueProperties properties) {
        call(new QueueOperation.CreateQueue(queue, QueueSettings.DEFAULT, properties));
        return this;
    }

    long post(String queue, Letter letter, boolean transacted) {
        return post(queue, letter, transacted ? Use.SEND_IN_TRANSACTION : Use.SEND);
    }

    long post(String queue, Letter letter, Use use) {
        boolean transacted = use.awaitsCommit();
        byte[] bytes = letter.encode(queue, new MessageId(welcome.manager(), nextMessageId++));
        EncodedMessage message = EncodedMessage.of(bytes);
        int parts = 1 + message.laterParts().size();
        for (int part = 1; part < parts; part++) {
            post(new SessionOperation.SendPart(part, message.laterParts().get(part - 1)), false);
        }
        transactedSends += transacted ? 1 : 0;
        return post(new SessionOperation.Send(queue, use, 0, parts, message.head(), publisher), !transacted);
    }

    void send(String queue, Letter... letters) {
        for (Letter letter : letters) {
            await(post(queue, letter, false));
        }
    }

    void sendAll(String queue, Stream<Letter> letters) {
        letters.forEach(letter -> post(queue, letter, true));
        commit();
    }

    long postCommit() {
        return postCommit(null);
    }

    long postCommit(Memo memo) {
        readers.values().forEach(Reader::reportHanded);
        int sends = transactedSends;
        transactedSends = 0;
        return post(new SessionOperation.Commit(sends, memo), true);
    }

    void commit() {
        await(postCommit());
    }

    void rollback() {
        readers.values().forEach(Reader::giveBack);
        transactedSends = 0;
        call(new SessionOperation.Rollback());
    }

    long post(BranchStep step, int branch, boolean confirm) {
        readers.values().forEach(Reader::reportHanded);
        transactedSends = 0;
        return post(new BranchOperation.StepBranch(step, branchId(branch), 60), confirm);
    }

    /** Takes each step in turn, and waits for it. */
    void take(int branch, BranchStep... steps) {
        for (BranchStep step : steps) {
            await(post(step, branch, true));
        }
    }

    static BranchId branchId(int branch) {
        return BranchId.parse("1:%08x:01".formatted(branch));
    }

    List<BranchStatus> branches() {
        return ((Response.Branches) call(new BranchOperation.ListBranches(0, false))).branches();
    }

    QueueStatus status(String queue) {
        return ((Response.Queues) call(new QueueOperation.DescribeQueue(queue)))
                .queues()
                .get(0);
    }

    List<QueuedMessage> browse(String queue, String selector) {
        return browse(queue, selector, MessageOperation.Way.PAGE);
    }

    List<QueuedMessage> inventory(String queue, String selector) {
        return browse(queue, selector, MessageOperation.Way.INVENTORY);
    }

    private List<QueuedMessage> browse(String queue, String selector, MessageOperation.Way way) {
        List<QueuedMessage> all = new ArrayList<>();
        while (true) {
            long after = all.isEmpty() ? 0 : all.get(all.size() - 1).ref().lookupId();
            List<QueuedMessage> page = ((Response.Page)
                            call(new MessageOperation.Browse(queue, selector, after, way, 0, true)))
                    .messages();
            if (page.isEmpty()) {
                return all;
            }
            all.addAll(page);
        }
    }

    List<String> texts(String queue) {
        return browse(queue, "").stream().map(Letter::textOf).toList();
    }

    Reader reader(String queue) {
        return reader(queue, "", false);
    }

    Reader reader(String queue, String selector, boolean automatic) {
        return reader(queue, selector, automatic, null);
    }

    Reader reader(String queue, String selector, boolean automatic, Membership membership) {
        var reader = new Reader(readers.size() + 1);
        readers.put(reader.consumer, reader);
        call(new ConsumerOperation.Subscribe(reader.consumer, queue, selector, automatic, Access.SHARED, membership));
        return reader;
    }

    /** One consumer. */
    final class Reader {
        final int consumer;
        final Deque<QueuedMessage> buffer = new ArrayDeque<>();
        int epoch;
        long taken;
        boolean foundEmpty;
        boolean recalled;
        ErrorCode cancelled;
        String cancelledBecause;

        Reader(int consumer) {
            this.consumer = consumer;
        }

        void ask(Need need, int credit) {
            foundEmpty = false;
            post(new ConsumerOperation.Demand(consumer, taken + buffer.size(), credit, 1 << 20, need), false);
        }

        void readAhead(int credit) {
            ask(Need.NONE, credit);
            rig.settle();
        }

        QueuedMessage take() {
            taken++;
            if (buffer.element().deliveryCount() > 1) {
                post(new ConsumerOperation.Trying(consumer, taken), false);
            }
            return buffer.remove();
        }

        /** The next message, or null once the queue manager has said that there is none. */
        QueuedMessage next() {
            if (buffer.isEmpty()) {
                ask(Need.NOW, 0);
                rig.settle();
                if (foundEmpty) {
                    return null;
                }
            }
            return take();
        }

        String nextText() {
            QueuedMessage message = next();
            return message == null ? null : Letter.textOf(message);
        }

        List<String> drain() {
            return Stream.generate(this::nextText).takeWhile(Objects::nonNull).toList();
        }

        void reportHanded() {
            post(new ConsumerOperation.Handed(consumer, taken), false);
        }

        void close() {
            reportHanded();
            call(new ConsumerOperation.Unsubscribe(consumer));
        }

        void acknowledge() {
            post(new ConsumerOperation.Acknowledge(consumer, taken), false);
        }

        void giveBack() {
            reportHanded();
            post(new ConsumerOperation.Return(consumer, taken), false);
            buffer.clear();
            epoch++;
            recalled = false;
        }
    }
}
