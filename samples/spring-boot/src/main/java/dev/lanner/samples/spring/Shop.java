package dev.lanner.samples.spring;

import org.springframework.boot.ApplicationArguments;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.jms.annotation.JmsListener;
import org.springframework.jms.core.JmsTemplate;
import org.springframework.messaging.handler.annotation.SendTo;

/** Orders each argument, and prints the confirmations. With no settings, its queues are in {@code ./lanner-data}. */
@SpringBootApplication
public class Shop {
    /** Taking the order and sending the confirmation are one transaction. An exception undoes both. */
    @JmsListener(destination = "orders")
    @SendTo("confirmations")
    String confirm(String order) {
        return "Confirmed: " + order;
    }

    public static void main(String[] args) {
        try (var application = SpringApplication.run(Shop.class, args)) {
            JmsTemplate jms = application.getBean(JmsTemplate.class);
            jms.setReceiveTimeout(30_000);
            for (String order : application.getBean(ApplicationArguments.class).getNonOptionArgs()) {
                jms.convertAndSend("orders", order); // When this returns, the order is on disk.
                System.out.println(jms.receiveAndConvert("confirmations"));
            }
        }
    }
}
