package dev.lanner.explorer;

import static dev.lanner.explorer.Browser.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lanner.core.name.QueueName;
import dev.lanner.core.wire.BranchId;
import dev.lanner.core.wire.QueueSettings;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.XAJMSContext;
import javax.transaction.xa.XAException;
import javax.transaction.xa.XAResource;
import org.junit.jupiter.api.Test;

class StuckMessagesIT extends InBrowser {
    @Test
    void theOverviewLeadsToAPoisonMessageWhichIsRetried() throws JMSException {
        admin.create(QueueName.parse("orders"), QueueSettings.DEFAULT.withMaxAttempts(1));
        fill("orders", 1);
        JMSConsumer consumer = jms.createConsumer(jms.createQueue("orders"));
        String id = consumer.receive(10_000).getJMSMessageID();
        jms.rollback();

        visit("");
        browser.click(".troubles", "orders;poison");
        browser.sees(".notices", "1 message failed");
        browser.click(ROWS);
        browser.sees(".detail", "Its delivery failed as often as its queue allows.", "Text 1", id);
        browser.click(".detail", "Retry");
        browser.click("dialog footer", "Retry");

        browser.sees(".toast", "Retried 1 message.");
        browser.sees(".listing", "No messages");
        Message again = consumer.receive(10_000);
        assertThat(again.getJMSMessageID()).isEqualTo(id);
        jms.commit();
    }

    @Test
    void aPausedQueueSaysSoAndIsResumedFromThatSentence() {
        create("invoices");
        admin.pause(QueueName.parse("invoices"));
        fill("invoices", 3);

        visit(routeOf("invoices"));
        browser.sees(".notices", "The queue is paused");
        browser.sees(".chart:first-child strong", "3");
        browser.click(".notices", "Resume");

        browser.sees(".notices", "No consumer is attached.");
        assertThat(status("invoices").paused()).isFalse();
    }

    @Test
    void theMessageThatBlocksAnOrderedQueueIsShownAndMovedAside() {
        admin.create(QueueName.parse("payments"), new QueueSettings(0, 0, 3_600_000, 3_600_000, true));
        fill("payments", 2);
        JMSConsumer consumer = jms.createConsumer(jms.createQueue("payments"));
        consumer.receive(10_000);
        jms.rollback();

        visit(routeOf("payments"));
        browser.click(".notices", "Show that message");
        browser.sees(".detail", "Its delivery failed. It is tried again at", "Text 1");
        browser.click(".detail", "Move");
        browser.type("Move to", "payments;later");
        browser.click("dialog footer", "Move");

        assertThat(consumer.receiveBody(String.class, 30_000)).isEqualTo("Text 2");
        browser.sees("[role=tree]", "later");
    }

    @Test
    void aSelectorThatMatchesNothingIsShownWithItsConsumer() {
        create("parcels");
        fill("parcels", 1);
        jms.createConsumer(jms.createQueue("parcels"), "number > 5").setMessageListener(message -> {});

        visit(routeOf("parcels"));
        browser.click(".notices", "Show consumers");

        browser.sees("main table", "ann", "number > 5");
    }

    @Test
    void branchesInDoubtAreCommittedRolledBackAndForgotten() throws XAException {
        create("refunds");
        prepare("7:01:01", "Wanted");
        prepare("7:02:01", "Unwanted");

        visit("transactions");
        browser.click("main tbody a");
        browser.sees("main", "refunds", "Wanted");
        browser.click("main", "Commit…");
        browser.click("dialog footer", "Commit");
        browser.sees("main tbody", "Forced commit");
        browser.click("main", "Roll back…");
        browser.click("dialog footer", "Roll back");
        browser.sees("main tbody", "Forced rollback");
        for (int left = 1; left >= 0; left--) {
            browser.click("main", "Forget…");
            browser.click("dialog footer", "Forget");
            browser.seesCount("main tbody tr", left);
        }

        browser.sees("main", "Nothing is in doubt");
        eventually(() -> assertThat(status("refunds").messages()).isEqualTo(1));
        assertThat(jms.createConsumer(jms.createQueue("refunds")).receiveBody(String.class, 10_000))
                .isEqualTo("Wanted");
    }

    @Test
    void aTriggerThatCannotReadItsQueueNeedsAttention() {
        visit("");
        browser.click(".troubles", "Trigger print-labels");

        browser.sees("main .card", "print-labels", "Inert", "not-created");
    }

    private void prepare(String branch, String text) throws XAException {
        try (XAJMSContext context = stage.factory.createXAContext()) {
            BranchId id = BranchId.parse(branch);
            context.getXAResource().start(id, XAResource.TMNOFLAGS);
            context.createProducer().send(context.createQueue("refunds"), text);
            context.getXAResource().end(id, XAResource.TMSUCCESS);
            context.getXAResource().prepare(id);
        }
    }
}
