package dev.lanner.servers.app.topics;

import jakarta.ejb.EJBException;
import jakarta.inject.Inject;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageListener;
import jakarta.jms.Topic;
import java.util.Locale;

/** What the beans on one topic share. None names its subscription, and each reports what it has heard. */
public abstract class Subscriber implements MessageListener {
    static final String TOPIC = "java:app/jms/prices";

    @Inject
    JMSContext jms;

    @Override
    public void onMessage(Message message) {
        try {
            String topic = ((Topic) message.getJMSDestination()).getTopicName();
            jms.createProducer()
                    .send(
                            jms.createQueue("heard"),
                            "%s %s %s"
                                    .formatted(
                                            getClass().getSimpleName().toLowerCase(Locale.ROOT),
                                            topic,
                                            message.getBody(String.class)));
        } catch (JMSException e) {
            throw new EJBException(e);
        }
    }
}
