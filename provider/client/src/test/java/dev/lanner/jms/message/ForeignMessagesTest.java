package dev.lanner.jms.message;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import jakarta.jms.BytesMessage;
import jakarta.jms.JMSException;
import jakarta.jms.MapMessage;
import jakarta.jms.Message;
import jakarta.jms.MessageFormatException;
import jakarta.jms.ObjectMessage;
import jakarta.jms.Queue;
import jakarta.jms.StreamMessage;
import jakarta.jms.TextMessage;
import jakarta.jms.Topic;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

class ForeignMessagesTest {
    private final Post post = new Post("");
    private final Messages messages = post.messages;

    @Test
    void headersAndPropertiesTravelAndTheSendSetsItsOwn() throws JMSException {
        TextMessage foreign = foreign(TextMessage.class, messages.text("a"), Map.of());
        foreign.setJMSCorrelationID("c");
        foreign.setJMSType("t");
        foreign.setJMSReplyTo((Queue) () -> "Orders");
        foreign.setShortProperty("p", (short) 1);
        foreign.setIntProperty("JMSXDeliveryCount", 7);
        TextMessage received = post.carry(foreign, TextMessage.class);
        assertThat(List.of(received.getText(), received.getJMSCorrelationID(), received.getJMSType()))
                .containsExactly("a", "c", "t");
        assertThat(received.getJMSReplyTo()).isEqualTo(Post.ORDERS);
        assertThat(received.getObjectProperty("p")).isEqualTo((short) 1);
        assertThat(received.getIntProperty("JMSXDeliveryCount")).isEqualTo(1);
        assertThat(foreign.getJMSMessageID()).isEqualTo(received.getJMSMessageID());
        assertThat(foreign.getJMSExpiration()).isEqualTo(1060);
        assertThat(foreign.getJMSDestination()).isSameAs(Post.ORDERS);
    }

    @Test
    void eachBodyKeepsItsType() throws JMSException {
        byte[] data = new byte[20_000];
        new Random(5).nextBytes(data);
        BytesMessage bytes = foreign(BytesMessage.class, messages.bytes(), Map.of());
        bytes.writeBytes(data);
        assertThat(post.carry(bytes, BytesMessage.class).getBody(byte[].class)).isEqualTo(data);
        assertThat(bytes.readByte()).isEqualTo(data[0]);

        MapMessage map = foreign(MapMessage.class, messages.map(), Map.of());
        map.setChar("c", 'c');
        assertThat(post.carry(map, MapMessage.class).getBody(Object.class)).isEqualTo(Map.of("c", 'c'));

        StreamMessage stream = foreign(StreamMessage.class, messages.stream(), Map.of());
        stream.writeString(null);
        stream.writeLong(2);
        StreamMessage fields = post.carry(stream, StreamMessage.class);
        assertThat(fields.readObject()).isNull();
        assertThat(fields.readObject()).isEqualTo(2L);

        Message object = foreign(ObjectMessage.class, messages.object(3), Map.of());
        assertThat(post.carry(object, ObjectMessage.class).getObject()).isEqualTo(3);
        Message plain = foreign(Message.class, messages.message(), Map.of());
        assertThat(post.carry(plain, Message.class)).isExactlyInstanceOf(LannerMessage.class);
    }

    @Test
    void anotherProvidersHabitsAreTolerated() throws JMSException {
        Message foreign = foreign(
                Message.class,
                messages.message(),
                Map.of(
                        "getJMSCorrelationIDAsBytes",
                        new UnsupportedOperationException(),
                        "getJMSReplyTo",
                        (Topic) () -> "news,sport",
                        "getPropertyNames",
                        Collections.enumeration(List.of("content-type")),
                        "getObjectProperty",
                        "text/xml"));
        Message received = post.carry(foreign, Message.class);
        assertThat(received.getStringProperty("content-type")).isEqualTo("text/xml");
        assertThat(received.getJMSReplyTo()).isNull();
        assertThat(received.getJMSCorrelationID()).isNull();
    }

    @Test
    void aPropertyThatCannotTravelIsRefusedByName() {
        Message foreign = foreign(
                Message.class,
                messages.message(),
                Map.of("getPropertyNames", Collections.enumeration(List.of("odd")), "getObjectProperty", List.of()));
        assertThatThrownBy(() -> post.send(foreign))
                .isInstanceOf(MessageFormatException.class)
                .hasMessageContaining("'odd'");
    }

    /** Shows only the standard interface. Some methods have a fixed answer, which is thrown if it is an exception. */
    private static <T extends Message> T foreign(Class<T> type, T behind, Map<String, Object> answers) {
        return type.cast(Proxy.newProxyInstance(
                type.getClassLoader(), new Class<?>[] {type}, (proxy, method, arguments) -> {
                    Object answer = answers.get(method.getName());
                    if (answer instanceof Exception failure) {
                        throw failure;
                    }
                    try {
                        return answer != null ? answer : method.invoke(behind, arguments);
                    } catch (InvocationTargetException e) {
                        throw e.getCause();
                    }
                }));
    }
}
