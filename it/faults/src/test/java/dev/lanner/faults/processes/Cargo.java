package dev.lanner.faults.processes;

import jakarta.jms.BytesMessage;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import java.util.Arrays;
import java.util.Random;

/** Messages whose every byte follows from their number. */
final class Cargo {
    private Cargo() {}

    static Message pack(JMSContext context, int number) throws JMSException {
        BytesMessage message = context.createBytesMessage();
        message.writeBytes(body(number));
        message.setIntProperty("n", number);
        message.setIntProperty("side", number % 2);
        message.setJMSCorrelationID("order " + number);
        return message;
    }

    /** Checks the body, and gives the number. */
    static int unpack(Message message) throws JMSException {
        int number = message.getIntProperty("n");
        if (!Arrays.equals(message.getBody(byte[].class), body(number))) {
            throw new AssertionError("The body of message " + number + " has changed");
        }
        return number;
    }

    /** One in about 500 travels in parts. */
    private static byte[] body(int number) {
        byte[] body = new byte[number % 499 == 498 ? 300_000 : 100 + number % 1_900];
        new Random(number).nextBytes(body);
        return body;
    }
}
