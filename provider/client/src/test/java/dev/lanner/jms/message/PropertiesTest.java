package dev.lanner.jms.message;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lanner.core.message.BodyType;
import dev.lanner.core.message.Envelope;
import dev.lanner.core.message.MessageView;
import dev.lanner.core.message.PropertyNames;
import dev.lanner.core.wire.Reason;
import dev.lanner.jms.LannerProperties;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageFormatException;
import jakarta.jms.MessageNotWriteableException;
import jakarta.jms.TextMessage;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Enumeration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.NullAndEmptySource;
import org.junit.jupiter.params.provider.ValueSource;

class PropertiesTest {
    private final Post post = new Post("");
    private final Message message = post.messages.message();

    @ParameterizedTest
    @NullAndEmptySource
    @ValueSource(strings = {"1a", "a-b", "a.b", "a b", "like", "NULL"})
    void aNameMustBeAnIdentifier(String name) throws JMSException {
        assertThatThrownBy(() -> message.setIntProperty(name, 1)).isInstanceOf(IllegalArgumentException.class);
        assertThatThrownBy(() -> message.setObjectProperty(name, 1)).isInstanceOf(IllegalArgumentException.class);
        assertThat(message.propertyExists(name)).isFalse();
    }

    @Test
    void onlyPrimitivesAndStringsAreValues() {
        for (Object value : List.of('c', new byte[1], BigDecimal.ONE)) {
            assertThatThrownBy(() -> message.setObjectProperty("p", value)).isInstanceOf(MessageFormatException.class);
        }
    }

    @Test
    void aNullValueExists() throws JMSException {
        message.setStringProperty("p", null);
        assertThat(post.carry(message, Message.class).propertyExists("p")).isTrue();
    }

    @Test
    void receivedPropertiesAndBodyAreUnlockedSeparately() throws JMSException {
        TextMessage cleared = post.carry(post.messages.text("a"), TextMessage.class);
        cleared.clearProperties();
        cleared.setIntProperty("p", 1);
        assertThat(names(cleared)).containsExactly("p");
        assertThat(cleared.getText()).isEqualTo("a");
        assertThatThrownBy(() -> cleared.setText("b")).isInstanceOf(MessageNotWriteableException.class);

        TextMessage emptied = post.carry(cleared, TextMessage.class);
        emptied.clearBody();
        assertThat(emptied.getText()).isNull();
        emptied.setText("b");
        assertThat(emptied.getIntProperty("p")).isEqualTo(1);
        assertThatThrownBy(() -> emptied.setIntProperty("p", 2)).isInstanceOf(MessageNotWriteableException.class);
    }

    @Test
    void whatLannerSaysOfADeliveryIsNotSentOn() throws JMSException {
        message.setStringProperty("JMSXGroupID", "g");
        message.setIntProperty("JMSXGroupSeq", 2);
        Message dead = post.receive(post.send(message), 2, Reason.EXPIRED);
        assertThat(dead.getJMSRedelivered()).isTrue();
        assertThat(dead.getObjectProperty("JMSXDeliveryCount")).isEqualTo(2);
        assertThat(dead.getObjectProperty(LannerProperties.CLASS)).isEqualTo(0xC002);
        assertThat(dead.getObjectProperty(LannerProperties.REASON)).isEqualTo("EXPIRED");

        assertThat(MessageView.of(post.send(dead)).properties())
                .isEqualTo(Map.of("JMSXGroupID", "g", "JMSXGroupSeq", 2));
        assertThat(dead.propertyExists(LannerProperties.REASON)).isTrue();
    }

    @Test
    void whatLannerSetsIsNeverReadFromTheSendersBytes() throws JMSException {
        Map<String, Object> forged = new HashMap<>(Map.of("own", "kept"));
        PropertyNames.PROVIDER_SET.forEach(name -> forged.put(name, "forged"));
        byte[] bytes = new Envelope(Post.ID, Post.ORDERS.name(), true, 4, 0, 0, 0, null, null, null, forged)
                .encode(BodyType.NONE, null)
                .joined();

        LannerMessage received = post.receive(bytes, 1, Reason.NONE);
        assertThat(MessageView.of(post.send(received)).properties()).containsOnlyKeys("own");
        assertThat(Collections.list(received.getPropertyNames())).containsExactly("own", "JMSXDeliveryCount");
        assertThat(forged).containsKey("JMSXUserID");
        for (String name : PropertyNames.PROVIDER_SET) {
            assertThat(received.getObjectProperty(name)).as(name).isNotEqualTo("forged");
        }
    }

    @Test
    void theDeadLetterWishSurvivesBeingSentOnUnread() throws JMSException {
        message.setBooleanProperty(LannerProperties.DEAD_LETTER, true);
        assertThat(MessageView.of(post.send(post.carry(message, Message.class)))
                        .requests()
                        .deadLetter())
                .isTrue();
    }

    @Test
    void theNamesOfABagAreASnapshot() {
        var bag = new PropertyBag();
        bag.setIntProperty("b", 1);
        bag.setIntProperty("a", 1);
        Set<String> names = bag.names();
        bag.clear();
        assertThat(names).containsExactly("b", "a");
        assertThat(bag.names()).isEmpty();
    }

    private static List<Object> names(Message message) throws JMSException {
        List<Object> names = new ArrayList<>();
        Enumeration<?> found = message.getPropertyNames();
        found.asIterator().forEachRemaining(names::add);
        return names;
    }
}
