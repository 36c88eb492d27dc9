package dev.lanner.server.trigger;

import jakarta.jms.BytesMessage;
import jakarta.jms.Destination;
import jakarta.jms.JMSException;
import jakarta.jms.MapMessage;
import jakarta.jms.Message;
import jakarta.jms.TextMessage;
import java.util.List;

/** What a handler may use during one call. */
public interface TriggerContext {
    String triggerName();

    /** The rule's {@code arguments}, with the message's values filled in. */
    List<String> arguments();

    TextMessage createTextMessage(String text) throws JMSException;

    BytesMessage createBytesMessage() throws JMSException;

    MapMessage createMapMessage() throws JMSException;

    /**
     * Sends with the message's own priority and delivery mode, and no time limit. In transactional retrieval the send commits
     * with the receive, and otherwise it takes effect at once. It is refused once the call is over.
     */
    void send(Destination destination, Message message) throws JMSException;

    /** The same, to a name such as {@code orders}, {@code orders@hq} or {@code topic:news}. */
    void send(String destination, Message message) throws JMSException;
}
