package dev.lanner.operations.declare;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.lanner.client.Client;
import dev.lanner.client.Connector;
import dev.lanner.client.LannerUrl;
import dev.lanner.client.Peering;
import dev.lanner.core.name.QueueName;
import dev.lanner.core.wire.Account;
import dev.lanner.core.wire.Grant;
import dev.lanner.core.wire.Login;
import dev.lanner.core.wire.PasswordHash;
import dev.lanner.core.wire.QueueSettings;
import dev.lanner.core.wire.QueueStatus;
import dev.lanner.core.wire.Right;
import dev.lanner.operations.Section;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DeclarationsTest {
    private static final String PASSWORD = "long enough";
    private static final String SHOP = """
            [[grant]]
            who = "Shop"
            on = ["Orders", "topic:prices", "orders.*"]
            allow = ["send", "peek"]

            [[group]]
            name = "shop"
            members = ["Ann"]

            [[topic]]
            name = "prices"
            queues = ['.\\private$\\orders']

            [[queue]]
            name = "orders;journal"
            keep-for = "7d"

            [[queue]]
            name = "orders"
            kind = "transactional"
            quota = "1MB"
            """;

    private final Connector connector = new Connector(LannerUrl.parse("lanner:memory:" + UUID.randomUUID()));
    private final Client owner = connector.connect();

    @BeforeEach
    void addUsers() {
        List.of("root", "ann", "bob")
                .forEach(user -> owner.security().addUser(user, PasswordHash.of(PASSWORD, 1), false));
    }

    @AfterEach
    void close() {
        owner.close();
        connector.close();
    }

    @Test
    void fileInAnyOrderIsAppliedOnceAndThenChangesNothing() {
        assertThat(apply(SHOP))
                .containsExactly(
                        "Created queue 'orders': kind transactional; quota 1MB.",
                        "Changed queue 'orders;journal': keep-for 7d.",
                        "Created topic 'prices'.",
                        "Changed topic 'prices': queue 'orders' joins.",
                        "Created group 'shop'.",
                        "Changed group 'shop': user 'ann' joins.",
                        "Created grant to 'shop' on 'orders': allow send,peek.",
                        "Created grant to 'shop' on 'topic:prices': allow send,peek.",
                        "Created grant to 'shop' on 'orders.*': allow send,peek.");

        assertThat(status("orders").settings()).isEqualTo(QueueSettings.ORDERED);
        assertThat(status("orders;journal").properties().keepMillis()).isEqualTo(7 * 86_400_000L);
        assertThat(apply(SHOP)).isEmpty();
    }

    @Test
    void longFileIsIdempotentToo() {
        String file = IntStream.range(0, 60)
                        .mapToObj("[[queue]]\nname = 'Q%d'\n"::formatted)
                        .collect(joining())
                + SHOP;

        assertThat(apply(file)).hasSize(69);
        assertThat(apply(file)).isEmpty();
    }

    @Test
    void whatTheFileLeavesOutStays() {
        apply(SHOP);

        assertThat(
                        apply(
                                "queue = [{name = 'orders', label = 'Tea'}]\ntopic = [{name = 'prices'}]\ngroup = [{name = 'shop'}]"))
                .containsExactly("Changed queue 'orders': label '' -> 'Tea'.");

        assertThat(apply(SHOP)).isEmpty();
    }

    @Test
    void listThatIsGivenIsMadeExactlySo() {
        apply(SHOP);

        apply("""
                topic = [{name = 'prices', queues = []}]
                group = [{name = 'shop', members = ['bob']}, {name = 'administrators', members = ['ann']}]
                grant = [{who = 'shop', on = 'orders', allow = 'receive', deny = 'send'}]
                """);

        assertThat(owner.admin().members(QueueName.topic("prices"))).isEmpty();
        assertThat(membersOf("shop")).containsExactly("bob");
        assertThat(membersOf("administrators")).containsExactly("ann", "root");
        assertThat(owner.security().grants("orders"))
                .extracting(Grant::allowed, Grant::denied)
                .containsExactly(tuple(Set.of(Right.RECEIVE), Set.of(Right.SEND)));

        assertThat(apply("grant = [{who = 'shop', on = 'orders', allow = [], deny = []}]"))
                .containsExactly(
                        "Changed grant to 'shop' on 'orders': allow receive -> nothing; deny send -> nothing.");
        assertThat(owner.security().grants("orders")).isEmpty();
    }

    @Test
    void peersQueuesCanBeMembersAndTargets() {
        owner.peers().setOnline(false);
        connector.join(Peering.as("shop1").peer("hq", "lanner://localhost", Login.NONE));
        String file = """
                topic = [{name = 'prices', queues = ['audit@HQ']}]
                grant = [{who = 'ann', on = ['audit@HQ', '*@hq', 'System$'], allow = 'peek'}]
                """;

        assertThat(apply(file)).hasSize(5);
        assertThat(apply(file)).isEmpty();
        assertThat(apply("topic = [{name = 'prices', queues = []}]"))
                .singleElement()
                .asString()
                .contains("leaves");
        assertThat(owner.admin().members(QueueName.topic("prices"))).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            queue | name = 'old', kind = 'transactional'             | of the kind 'any', and cannot become 'transactional'
            queue | name = 'a', kind = 'transactionl'                | Did you mean 'transactional'?
            queue | name = 'a', qouta = '1MB'                        | Did you mean 'quota'?
            queue | name = 'a', quota = 100                          | a size such as
            queue | name = 'a', keep-for = '1d'                      | Only a journal
            queue | name = 'old;journal', quota = '1MB'              | takes only keep-for
            queue | name = 'absent;journal', keep-for = '1d'         | does not exist
            queue | name = 'old;poison'                              | by itself
            queue | name = 'a@hq'                                    | only its own
            queue | name = 'a', base-priority = 1                    | Only a public queue
            queue | name = 'a', retry-delay = '2s', max-retry-delay = '1s' | 'max-retry-delay'
            queue | name = 'FIRST'                                   | declared on line 1 already
            queue | label = 'a'                                      | 'name' is missing
            topic | name = 't', queues = ['frist']                   | Did you mean 'first'?
            topic | name = 't', queues = ['a@hq']                    | has no peers
            group | name = 'ann'                                     | is a user
            group | name = 'a b'                                     | cannot name a user or a group
            group | name = 'g', members = ['anne']                   | Did you mean 'ann'?
            group | name = 'g', members = ['everyone']               | only users can be members
            group | name = 'g', password = 'secret'                  | The keys are name, members
            user  | name = 'zoe', password = 'secret'                | 'lanner user add'
            grant | who = 'anne', on = 'old', allow = 'send'         | Did you mean 'ann'?
            grant | who = 'ann', on = 'odl', allow = 'send'          | Did you mean 'old'?
            grant | who = 'ann', on = 'old', allow = 'recieve'       | Did you mean 'receive'?
            grant | who = 'ann', on = 'old', allow = 'create'        | means nothing on 'old'
            grant | who = 'ann', on = 'old', allow = 'all', deny = 'send' | on one side
            grant | who = 'ann', on = 'old;poison', allow = 'peek'   | no rights of its own
            grant | who = 'ann', on = 'old'                          | 'allow' or 'deny'
            """)
    void mistakeNamesItsLineAndNothingBeforeItIsApplied(String kind, String keys, String help) {
        owner.admin().create(QueueName.parse("old"), QueueSettings.DEFAULT);
        String file = "[[queue]]\nname = 'first'\n\n[[%s]]\n%s\n".formatted(kind, keys.replace(", ", "\n"));

        assertThatThrownBy(() -> apply(file))
                .hasMessageMatching("shop.toml, line [4-8]: .*")
                .hasMessageContaining(help);

        assertThat(owner.admin().list()).extracting(QueueStatus::name).doesNotContain("first");
    }

    @Test
    void startPassesOverAUserWhoIsNotThereYet() {
        List<String> warnings = new ArrayList<>();

        read("group = [{name = 'shop', members = ['zoe', 'ann']}]").applyAtStart(owner, change -> {}, warnings::add);

        assertThat(membersOf("shop")).containsExactly("ann");
        assertThat(warnings).singleElement().asString().contains("line 1", "'zoe'", "passed over");
    }

    @Test
    void plansMadeTogetherBothSucceed() {
        Plan second = read(SHOP).plan(owner);
        apply(SHOP);

        second.apply(change -> {});

        assertThat(apply(SHOP)).isEmpty();
    }

    @Test
    void refusalPartWaySaysHowFarItCame() {
        apply("grant = [{who = 'ann', on = 'ann.*', allow = 'create'}]");
        owner.admin().create(QueueName.parse("other"), QueueSettings.DEFAULT);
        apply("grant = [{who = 'ann', on = 'other', allow = 'peek'}]");

        try (Client ann = connector.connect(new Login("ann", PASSWORD))) {
            Plan plan = read("[[queue]]\nname = 'ann.a'\n[[queue]]\nname = 'other'\nlabel = 'x'")
                    .plan(ann);
            assertThatThrownBy(() -> plan.apply(change -> {})).hasMessageContainingAll("line 3", "1 of the file's 2");
        }
    }

    private List<String> apply(String file) {
        List<String> sentences = new ArrayList<>();
        read(file).plan(owner).apply(change -> sentences.add(change.sentence(true)));
        return sentences;
    }

    private static Declarations read(String file) {
        try {
            return Declarations.read(
                    Section.read(new ByteArrayInputStream(file.getBytes(UTF_8)), "shop.toml", Path.of("")));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private QueueStatus status(String queue) {
        return owner.admin().describe(QueueName.parse(queue));
    }

    private List<String> membersOf(String group) {
        return owner.security().accounts().stream()
                .filter(user -> user.isIn(group))
                .map(Account::name)
                .toList();
    }
}
