package dev.lanner.samples.spring;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.test.context.SpringBootTest;
import org.springframework.jms.core.JmsTemplate;

@SpringBootTest(properties = {"lanner.url=lanner:memory:${random.uuid}", "spring.jms.template.receive-timeout=20s"})
class ShopIT {
    @Test
    void confirmsAnOrder(@Autowired JmsTemplate jms) {
        jms.convertAndSend("orders", "two teas");
        assertThat(jms.receiveAndConvert("confirmations")).isEqualTo("Confirmed: two teas");
    }
}
