package dev.lanner.explorer;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lanner.core.name.QueueName;
import dev.lanner.core.wire.QueueStatus;
import dev.lanner.core.wire.Right;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.Keys;

class AdministrationIT extends InBrowser {
    @Test
    void savingSettingsKeepsWhatSomeoneElseChangedMeanwhile() {
        create(".\\tuned");

        visit(routeOf(".\\tuned") + "?tab=settings");
        browser.type("Quota", "lots", Keys.ENTER);
        browser.sees("main [role=alert]", "Quota: Write a whole number");
        admin.update(QueueName.parse(".\\tuned"), same -> same, old -> old.withLabel("From elsewhere"));
        browser.type("Attempts", "3");
        browser.type("Quota", "10MB", Keys.ENTER);
        browser.sees(".toast", "Saved");

        QueueStatus queue = status(".\\tuned");
        assertThat(queue.properties().quotaBytes()).isEqualTo(10 << 20);
        assertThat(queue.settings().maxAttempts()).isEqualTo(3);
        assertThat(queue.properties().label()).isEqualTo("From elsewhere");
    }

    @Test
    void aQueueIsDeletedAndItsLinkThenSaysSo() {
        create("..");
        fill("..", 2);
        expectedInConsole.add("status of 404");

        visit(routeOf(".."));
        browser.click(".page-header", "Delete this queue");
        browser.sees("dialog", "It holds 2 messages");
        browser.click("dialog footer", "Delete");
        browser.sees("h1", "Overview");
        browser.driver.get(stage.server.page(routeOf("..")));

        browser.sees("main", "Not found");
    }

    @Test
    void aUserIsAddedAndGivenARight() {
        create("guarded");

        visit("rights/users");
        browser.click("main", "Add a user");
        browser.press("shop", Keys.TAB, Stage.PASSWORD, Keys.TAB, Stage.PASSWORD, Keys.ENTER);
        browser.sees("main tbody", "shop");
        browser.driver.get(stage.server.page(routeOf("guarded") + "?tab=rights"));
        browser.click("main", "Allow or deny…");
        browser.type("User or group", "shop");
        browser.click("dialog", "send");
        browser.click("dialog footer", "Apply");

        browser.sees("main tbody", "shop", "send");
        assertThat(stage.client.security().grants("guarded"))
                .singleElement()
                .satisfies(grant -> assertThat(grant.allowed()).containsExactly(Right.SEND));
    }

    @Test
    void messagesForAPeerThatHasNotCalledWaitInItsOutgoingQueue() {
        visit("peers");
        browser.click("main", "Add a peer");
        browser.type("Name", "hq", Keys.ENTER);
        browser.sees("main tbody", "hq", "Listening");
        fill("sales@hq", 2);

        browser.click("main", "outgoing:hq/sales");
        browser.sees(".notices", "Show peers");
        browser.seesCount(ROWS, 2);
    }

    @Test
    void aTopicShowsWhatItsSubscriptionHasCollected() {
        create("topic:prices");
        jms.createSharedDurableConsumer(jms.createTopic("prices"), "audit").close();

        visit("topics/topic%3Aprices");
        browser.click(".page-header", "Publish");
        browser.type("Text", "tea 3.20");
        browser.click("dialog footer", "Send");
        browser.sees("main tbody", "No consumer is attached.");
        browser.click("main", "subscription:audit");

        browser.sees(ROWS, "tea 3.20");
    }
}
