package dev.lanner.faults.simulation;

import dev.lanner.core.wire.Access;
import dev.lanner.core.wire.ConsumerOperation;
import dev.lanner.core.wire.Login;
import dev.lanner.core.wire.ManagerOperation;
import dev.lanner.core.wire.Membership;
import dev.lanner.core.wire.PasswordHash;
import dev.lanner.core.wire.PeerChange;
import dev.lanner.core.wire.PeerSettings;
import dev.lanner.core.wire.QueueOperation;
import dev.lanner.core.wire.QueueProperties;
import dev.lanner.core.wire.QueueSettings;
import dev.lanner.core.wire.Right;
import dev.lanner.core.wire.SecurityChange;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** One run: two or three queue managers in a row, their clients, a storm of faults, and then the audit. */
final class World {
    /** Never received from. */
    static final String ARCHIVE = "archive";

    static final String JOURNALED = "plain";
    /** Transactional and ordered, with one exclusive reader. */
    static final String STRICT = "strict";
    /** Purged, deleted and created again. */
    static final String SCRATCH = "scratch";

    static final String TOPIC = "topic:news";
    static final String SUBSCRIPTION = "subscription:shop/audit";

    /** Longer than any outage that the storm causes. */
    static final long PATIENCE_MILLIS = 3_600_000;

    private static final String PASSWORD = "open sesame";

    final Timeline timeline;
    final Model model = new Model(this);
    final Tally tally;
    final List<Machine> machines = new ArrayList<>();
    final Set<Machine> restarting = new HashSet<>();
    final Map<String, Long> confirmedRevisions = new HashMap<>();
    final int pauseMillisMax;
    boolean damagesIndexes;
    boolean movesClocks;
    long calmAt;
    Archivist.Backup lastBackup;

    private final List<Socket> sockets = new ArrayList<>();
    private final List<Consumer<Program>> applications = new ArrayList<>();
    private final List<Program> programs = new ArrayList<>();
    private boolean stormy;
    private int names;

    World(long seed, Tally tally) {
        this.tally = tally;
        timeline = new Timeline(seed);
        pauseMillisMax = timeline.anyOf(List.of(100, 400, 1500));
        List.of("a", "b", "c").subList(0, 2 + timeline.below(2)).forEach(name -> machines.add(new Machine(name, this)));
    }

    static Login login(String user) {
        return new Login(user, PASSWORD);
    }

    void run() {
        machines.forEach(Machine::open);
        machines.forEach(this::setUp);
        machines.forEach(this::addApplications);
        var storm = new Storm(this);
        stormy = true;
        applications.forEach(application -> programs.add(start(application)));
        storm.rage();
        timeline.runFor(1000 + timeline.below(5000));
        stormy = false;
        calmAt = timeline.now();
        machines.forEach(Machine::heal);
        new Audit(this).run(() -> programs.forEach(program -> program.die(false)));
        tally.seeds++;
        tally.messages += model.letters.size();
    }

    boolean isStormy() {
        return stormy;
    }

    String newName() {
        return "client " + names++;
    }

    Machine machine(String name) {
        return machines.get(name.charAt(0) - 'a');
    }

    Machine anyMachine() {
        return timeline.anyOf(machines);
    }

    String anyDestination() {
        String queue =
                timeline.anyOf(List.of(JOURNALED, JOURNALED, JOURNALED, JOURNALED, STRICT, STRICT, ARCHIVE, TOPIC));
        queue = timeline.oneIn(12) ? SCRATCH : queue;
        return queue.equals(TOPIC) || timeline.oneIn(2) ? queue : queue + "@" + anyMachine().name;
    }

    List<String> targetsOf(String destination, Machine from, int number) {
        if (!destination.equals(TOPIC)) {
            return List.of(destination.contains("@") ? destination : destination + "@" + from.name);
        }
        List<String> members =
                List.of(JOURNALED + "@" + from.name, remoteMemberOf(from), SUBSCRIPTION + "@" + from.name);
        return number % 2 == 0 ? members : members.subList(0, 2);
    }

    void watch(Socket socket) {
        sockets.add(socket);
    }

    void anySocket(Consumer<Socket> fault) {
        sockets.removeIf(socket -> !socket.isOpen());
        if (!sockets.isEmpty()) {
            fault.accept(timeline.anyOf(sockets));
        }
    }

    void restartAnyProgram() {
        int index = timeline.below(programs.size());
        programs.get(index).die(timeline.oneIn(4));
        programs.set(index, start(applications.get(index)));
    }

    private Program start(Consumer<Program> application) {
        var program = new Program(this);
        program.later(timeline.spread(300), () -> application.accept(program));
        return program;
    }

    private String remoteMemberOf(Machine machine) {
        return ARCHIVE + "@" + machines.get((machines.indexOf(machine) + 1) % machines.size()).name;
    }

    /** The one in the middle passes messages on between the other two, and may or may not call them itself. */
    private void setUp(Machine machine) {
        var console = new Console(this, machine);
        for (String user : List.of("app", "a", "b", "c", "stranger")) {
            console.call(new ManagerOperation.Secure(
                    new SecurityChange.AddUser(user, PasswordHash.of(PASSWORD, 1), !user.equals("stranger"))));
        }
        for (Machine peer : machines.stream()
                .sorted(Comparator.comparing(each -> !each.name.equals("b")))
                .toList()) {
            boolean neighbour = machine.name.equals("b") || peer.name.equals("b");
            boolean calls = peer.name.equals("b") || (neighbour && timeline.oneIn(2));
            if (peer != machine) {
                console.call(new ManagerOperation.ChangePeers(new PeerChange.SetPeer(
                        new PeerSettings(peer.name, calls ? peer.name : "", neighbour ? "" : "b", List.of(), false),
                        calls ? login(machine.name) : Login.NONE)));
            }
        }
        console.call(new ManagerOperation.Secure(
                new SecurityChange.ChangeRights(SecurityChange.How.ALLOW, "stranger", Set.of(Right.SEND), "*")));
        var retries = new QueueSettings(2 + timeline.below(3), 1, 50, 400, false);
        QueueProperties usual = QueueProperties.DEFAULT;
        console.call(new QueueOperation.CreateQueue(JOURNALED, retries, usual.withJournal(true)));
        console.call(new QueueOperation.CreateQueue(
                STRICT, new QueueSettings(0, 1, 50, 400, true), usual.withKind(QueueProperties.Kind.TRANSACTIONAL)));
        Stream.of(ARCHIVE, SCRATCH, TOPIC, Letter.RECEIPTS)
                .forEach(queue -> console.call(new QueueOperation.CreateQueue(queue, retries, usual)));
        Stream.of(JOURNALED, remoteMemberOf(machine))
                .forEach(member -> console.call(new QueueOperation.SetMember(TOPIC, member, true)));
        console.call(new ConsumerOperation.Subscribe(
                1, TOPIC, "even", false, Access.SHARED, new Membership(Membership.Kind.DURABLE, "shop", "audit", "")));
        console.close();
    }

    private void addApplications(Machine machine) {
        Login app = login("app");
        applications.add(program -> {
            Line shared = program.connect(machine, app);
            new Producer(program, shared).step();
            new Reader(program, shared, JOURNALED, "even").step();
            new Reader(program, shared, SUBSCRIPTION, "").step();
        });
        applications.add(program -> new Producer(program, program.connect(machine, app)).step());
        applications.add(program -> new Reader(
                        program, program.connect(machine, app), JOURNALED, timeline.anyOf(List.of("", "NOT even")))
                .step());
        applications.add(program -> new Reader(program, program.connect(machine, app), STRICT, "").step());
        applications.add(program -> new Onlooker(program, program.connect(machine, app)).step());
        if (!timeline.oneIn(3)) {
            applications.add(program -> new Operator(program, program.connect(machine, app)).step());
        }
        if (machine.name.equals("a")) {
            applications.add(program -> new Coordinator(
                            program,
                            Stream.of("a", "b", "a")
                                    .map(name -> program.connect(machine(name), app))
                                    .toList())
                    .step());
            applications.add(program -> new Requester(program, program.connect(machine, app)).step());
            applications.add(program -> new Archivist(program, program.connect(machine, app)).step());
            applications.add(program -> new Stranger(program, program.connect(machine, login("stranger"))).step());
        }
    }
}
