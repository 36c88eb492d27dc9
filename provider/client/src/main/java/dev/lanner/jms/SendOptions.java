package dev.lanner.jms;

import jakarta.jms.DeliveryMode;
import jakarta.jms.JMSException;
import jakarta.jms.Message;

/** How a producer sends. The factory methods check a value once. */
record SendOptions(int deliveryMode, int priority, long timeToLive, long deliveryDelay) {
    static final SendOptions DEFAULT = new SendOptions(
            Message.DEFAULT_DELIVERY_MODE,
            Message.DEFAULT_PRIORITY,
            Message.DEFAULT_TIME_TO_LIVE,
            Message.DEFAULT_DELIVERY_DELAY);

    private static final int PRIORITY_MAX = 9;

    SendOptions withDeliveryMode(int value) throws JMSException {
        return with(value, priority, timeToLive);
    }

    SendOptions withPriority(int value) throws JMSException {
        return with(deliveryMode, value, timeToLive);
    }

    SendOptions withTimeToLive(long value) throws JMSException {
        return with(deliveryMode, priority, value);
    }

    SendOptions withDeliveryDelay(long value) throws JMSException {
        if (value < 0) {
            throw Errors.invalid("The delivery delay cannot be negative, but was " + value + " ms.");
        }
        return new SendOptions(deliveryMode, priority, timeToLive, value);
    }

    SendOptions with(int newMode, int newPriority, long newTimeToLive) throws JMSException {
        if (newMode != DeliveryMode.PERSISTENT && newMode != DeliveryMode.NON_PERSISTENT) {
            throw Errors.invalid("The delivery mode must be PERSISTENT or NON_PERSISTENT, but was " + newMode + ".");
        }
        if (newPriority < 0 || newPriority > PRIORITY_MAX) {
            throw Errors.invalid("The priority must be from 0 to 9, but was " + newPriority + ".");
        }
        if (newTimeToLive < 0) {
            throw Errors.invalid(
                    "The time to live cannot be negative, but was " + newTimeToLive + " ms. Use 0 for no limit.");
        }
        return new SendOptions(newMode, newPriority, newTimeToLive, deliveryDelay);
    }
}
