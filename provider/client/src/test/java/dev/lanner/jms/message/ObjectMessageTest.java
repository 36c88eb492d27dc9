package dev.lanner.jms.message;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lanner.core.error.LannerException;
import dev.lanner.core.wire.Reason;
import jakarta.jms.JMSException;
import jakarta.jms.MessageFormatException;
import jakarta.jms.ObjectMessage;
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.Serializable;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.time.DayOfWeek;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class ObjectMessageTest {
    private static final AtomicInteger READS = new AtomicInteger();

    static final class Order implements Serializable {
        private static final long serialVersionUID = 1;

        private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
            in.defaultReadObject();
            READS.incrementAndGet();
        }
    }

    private final Post post = new Post("");

    static List<Arguments> plainValues() {
        Map<String, Object> sorted = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        sorted.put("a", List.of(1));
        List<Integer> shared = new ArrayList<>(Collections.nCopies(1000, 1));
        return List.<Object>of(
                        "text",
                        1L,
                        'c',
                        new BigDecimal("1.50"),
                        new UUID(1, 2),
                        Instant.EPOCH.atZone(ZoneId.of("Europe/Vienna")),
                        EnumSet.of(DayOfWeek.MONDAY),
                        Map.of("a", Set.of(1)),
                        new HashMap<>(Map.of(1, 2)),
                        new HashSet<>(),
                        sorted,
                        Arrays.asList(1, "a"),
                        Collections.unmodifiableList(new ArrayList<>(List.of(1))),
                        new int[][] {{1}},
                        new byte[100_000],
                        new Serializable[] {"a"},
                        new ArrayList<>(Collections.nCopies(1000, shared)))
                .stream()
                .map(value -> Arguments.of(value))
                .toList();
    }

    @ParameterizedTest(name = "{index}")
    @MethodSource("plainValues")
    void plainValuesNeedNoSetting(Serializable value) throws JMSException {
        assertThat(carry(post, value).getObject()).isEqualTo(value);
    }

    @Test
    void anErrorThatTheJdkThrowsForABadBodyIsARefusalToo() throws JMSException {
        String list = HexFormat.of()
                .formatHex(Serialization.write((Serializable) List.of(1, 2, 3)).array());
        String oddMap = list.replace("787000000001", "787000000003"); // The tag that says which collection it is.
        var body = ByteBuffer.wrap(HexFormat.of().parseHex(oddMap));
        assertThatThrownBy(() -> Serialization.readReceived(body, AllowedClasses.parse("")))
                .isInstanceOf(MessageFormatException.class);
    }

    @Test
    void aRefusalRepeatsNoControlCharacterOfTheBody() throws IOException {
        var bytes = new ByteArrayOutputStream();
        try (var out = new DataOutputStream(bytes)) {
            out.write(HexFormat.of().parseHex("aced00057372"));
            out.writeUTF("forged\nline\u001b[2J");
            out.write(HexFormat.of().parseHex("0000000000000001060000")); // Flags that contradict each other.
        }
        assertThatThrownBy(() ->
                        Serialization.readReceived(ByteBuffer.wrap(bytes.toByteArray()), AllowedClasses.parse("")))
                .hasMessageContaining("forged line\\u001b[2J");
    }

    @Test
    void anyOtherClassIsRefusedBeforeItRunsAndTheErrorShowsTheSetting() throws JMSException {
        int reads = READS.get();
        for (Serializable value :
                List.<Serializable>of(new Order(), new Order[0], new ArrayList<>(List.of(new Order())))) {
            ObjectMessage received = carry(post, value);
            assertThat(received.isBodyAssignableTo(Object.class)).isFalse();
            assertThatThrownBy(() -> received.getBody(Object.class))
                    .isInstanceOf(MessageFormatException.class)
                    .hasMessageContaining("allowedClasses=" + Order.class.getName())
                    .hasMessageContaining("allowedClasses=dev.lanner.jms.message.**");
        }
        assertThat(READS).hasValue(reads);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            dev.lanner.jms.message.ObjectMessageTest$Order | true
            a.B, dev.lanner.jms.message.*                  | true
            dev.**                                         | true
            *                                              | true
            dev.lanner.jms.*                               | false
            dev.lan.**                                     | false
            dev.lanner.jms.message.ObjectMessageTest       | false
            """)
    void patternsAddToTheDefault(String patterns, boolean allowed) throws JMSException {
        assertThat(carry(new Post(patterns), new Order()).isBodyAssignableTo(Order.class))
                .isEqualTo(allowed);
        assertThat(carry(new Post(patterns), 1).getObject()).isEqualTo(1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"com.acme*", "com.*.Order", "a;b", "com.", "!a"})
    void aBadPatternIsRefused(String pattern) {
        assertThatThrownBy(() -> AllowedClasses.parse(pattern))
                .isInstanceOf(LannerException.class)
                .hasMessageContaining(pattern);
    }

    @Test
    void receivingAndSendingOnDeserializeNothing() throws JMSException {
        int reads = READS.get();
        ObjectMessage sentOn = new Post("*").carry(carry(post, new Order()), ObjectMessage.class);
        assertThat(READS).hasValue(reads);
        assertThat(sentOn.getBody(Order.class)).isNotNull();
        assertThat(READS).hasValue(reads + 1);
    }

    @Test
    void theApplicationReadsBackASnapshotOfItsOwnObject() throws JMSException {
        var orders = new ArrayList<>(List.of(new Order()));
        ObjectMessage message = post.messages.object(orders);
        orders.clear();
        message.getBody(List.class).clear();
        assertThat(message.getBody(List.class).size()).isEqualTo(1);
        assertThatThrownBy(() -> message.getBody(String.class)).isInstanceOf(MessageFormatException.class);
        assertThatThrownBy(() -> message.setObject(new ArrayList<>(List.of(new Object()))))
                .isInstanceOf(MessageFormatException.class);
    }

    @Test
    void classesComeFromTheContextClassLoader() throws JMSException {
        ObjectMessage received = carry(new Post("*"), new Order());
        ObjectMessage own = post.messages.object(new ArrayList<>(List.of(new Order())));
        List<String> asked = new ArrayList<>();
        Thread thread = Thread.currentThread();
        ClassLoader before = thread.getContextClassLoader();
        thread.setContextClassLoader(new ClassLoader(before) {
            @Override
            public Class<?> loadClass(String name) throws ClassNotFoundException {
                asked.add(name);
                return super.loadClass(name);
            }
        });
        try {
            received.getObject();
            own.getObject();
        } finally {
            thread.setContextClassLoader(before);
        }
        assertThat(asked).contains(Order.class.getName(), ArrayList.class.getName());
    }

    @Test
    void depthIsLimited() throws JMSException {
        Serializable nested = new Object[0];
        for (int depth = 1; depth < DeserializationGuard.DEPTH_MAX; depth++) {
            nested = new Object[] {nested};
        }
        assertThat(carry(post, nested).getObject()).isEqualTo(nested);
        assertRefused(carry(post, new Object[] {nested}), "100 levels");
    }

    @Test
    void referencesAreLimited() throws JMSException {
        Object[] many = new Object[DeserializationGuard.REFERENCES_MAX + 1];
        many[many.length - 1] = 1;
        assertRefused(carry(post, many), "references");
    }

    @Test
    void anArrayCannotClaimMoreThanTheBodyCouldHold() throws JMSException {
        byte[] bytes = post.send(post.messages.object(new long[0]));
        ByteBuffer.wrap(bytes).putInt(bytes.length - Integer.BYTES, Integer.MAX_VALUE - 8);
        assertRefused((ObjectMessage) post.receive(bytes, 1, Reason.NONE), "arrays claim");
    }

    @Test
    void setsThatShareEachOtherAreRefusedBeforeTheyAreHashed() throws JMSException {
        HashSet<Object> root = new HashSet<>();
        Set<Object> left = root;
        Set<Object> right = new HashSet<>();
        for (int level = 0; level < 80; level++) {
            Set<Object> nextLeft = new HashSet<>(Set.of("x"));
            Set<Object> nextRight = new HashSet<>();
            Collections.addAll(left, nextLeft, nextRight);
            Collections.addAll(right, nextLeft, nextRight);
            left = nextLeft;
            right = nextRight;
        }
        assertRefused(carry(post, root), "share each other");
    }

    @Test
    void aSetOfAListThatHoldsItselfIsRefused() throws JMSException {
        List<Object> list = new ArrayList<>();
        HashSet<Object> set = new HashSet<>(Set.of(list));
        Collections.addAll(list, new Object[] {list});
        assertRefused(carry(post, set), "contains itself");
    }

    private static ObjectMessage carry(Post post, Serializable value) throws JMSException {
        return post.carry(post.messages.object(value), ObjectMessage.class);
    }

    private static void assertRefused(ObjectMessage message, String cause) {
        assertThatThrownBy(message::getObject)
                .isInstanceOf(MessageFormatException.class)
                .hasMessageContaining(cause);
    }
}
