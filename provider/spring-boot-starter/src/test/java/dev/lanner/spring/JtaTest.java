package dev.lanner.spring;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lanner.jms.LannerConnectionFactory;
import dev.lanner.narayana.Jta;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.jms.XAConnectionFactoryWrapper;
import org.springframework.context.annotation.Bean;
import org.springframework.jms.annotation.JmsListener;
import org.springframework.jms.core.JmsTemplate;
import org.springframework.messaging.handler.annotation.Header;
import org.springframework.transaction.jta.JtaTransactionManager;
import org.springframework.transaction.support.TransactionTemplate;

class JtaTest {
    @TempDir
    static Path logFolder;

    /** Comes after Lanner's configuration, as another project's starter may. */
    @AutoConfiguration(after = LannerAutoConfiguration.class)
    static class Transactions {
        @Bean
        Jta jta() throws IOException {
            return Jta.start("shop", logFolder);
        }

        @Bean
        JtaTransactionManager transactionManager(Jta jta) {
            return new JtaTransactionManager(jta.transactions());
        }

        @Bean
        XAConnectionFactoryWrapper wrapper(Jta jta) {
            return queues -> jta.manage("queues", (LannerConnectionFactory) queues);
        }
    }

    record Clerk(JmsTemplate jms) {
        @JmsListener(destination = "orders")
        void confirm(String order, @Header("JMSXDeliveryCount") int attempt) {
            jms.convertAndSend("confirmations", order + " at attempt " + attempt);
            if (attempt == 1) {
                throw new IllegalStateException("as planned");
            }
        }
    }

    @Test
    void templateAndListenersJoinTheTransaction() {
        Applications.inMemory()
                .withBean(Clerk.class)
                .withConfiguration(AutoConfigurations.of(Transactions.class))
                .run(application -> {
                    JmsTemplate jms = application.getBean(JmsTemplate.class);
                    var transactions = new TransactionTemplate(application.getBean(JtaTransactionManager.class));
                    transactions.executeWithoutResult(transaction -> {
                        jms.convertAndSend("confirmations", "never");
                        transaction.setRollbackOnly();
                    });
                    transactions.executeWithoutResult(transaction -> jms.convertAndSend("orders", "tea"));
                    assertThat(jms.receiveAndConvert("confirmations")).isEqualTo("tea at attempt 2");
                });
    }
}
