package dev.lanner.explorer;

import static dev.lanner.explorer.Browser.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.openqa.selenium.Keys;

class BulkWorkIT extends InBrowser {
    @Test
    void pagesAndSelectorsAreInTheAddressAndBackUndoesThem() {
        create("paged");
        fill("paged", 120);
        expectedInConsole.add("status of 400");

        visit(routeOf("paged"));
        browser.seesCount(ROWS, 50);
        browser.click(".pager", "Next page");
        browser.sees(ROWS + ":first-child", "Text 51");
        browser.type("Selector", "number > 'ten'", Keys.ENTER);
        browser.sees(".listing [role=alert]", "expected a number");
        browser.type("Selector", "number > 117", Keys.ENTER);
        browser.seesCount(ROWS, 3);
        browser.driver.navigate().refresh();
        browser.sees(ROWS + ":first-child", "Text 118");
        browser.driver.navigate().back();
        browser.driver.navigate().back();

        browser.sees(ROWS + ":first-child", "Text 51");
    }

    @Test
    void onlyWhatIsTickedOrSelectedGoesAndOnlyAfterAYes() {
        create("mixed", "sorted");
        fill("mixed", 200);

        visit(routeOf("mixed"));
        browser.click(ROWS + ":nth-child(1) input");
        browser.click(ROWS + ":nth-child(3) input");
        browser.click(".listing", "Delete");
        browser.sees("dialog", "Delete 2 messages?");
        browser.click("dialog footer", "Cancel");
        assertThat(status("mixed").messages()).isEqualTo(200);
        browser.click(".listing", "Delete");
        browser.click("dialog footer", "Delete");
        browser.sees(ROWS + ":nth-child(-n+2)", "Text 2", "Text 4");

        browser.type("Selector", "number > 80", Keys.ENTER);
        browser.sees(ROWS + ":first-child", "Text 81");
        browser.click(".listing", "Move matching");
        browser.type("Move to", "sorted", Keys.ENTER);
        browser.sees(".toast", "Moved 120 messages.");
        assertThat(status("sorted").messages()).isEqualTo(120);

        browser.click(".page-header", "Purge…");
        browser.click("dialog footer", "Purge");
        browser.sees(".toast", "Purged 78 messages.");
    }

    @Test
    void aLongMoveShowsProgressAndStopsWithNothingLost() {
        int messages = 200_000;
        create("backlog", "drained");
        fill("backlog", messages);

        visit(routeOf("backlog"));
        browser.click(".listing", "Move all");
        browser.type("Move to", "drained", Keys.ENTER);
        browser.sees("dialog .progress", "of 200,000");
        browser.click("dialog footer", "Stop");

        browser.sees("dialog", "It was stopped");
        long moved = status("drained").messages();
        assertThat(moved).isLessThan(messages);
        assertThat(status("backlog").messages()).isEqualTo(messages - moved);
        assertThat(browser.texts("dialog").get(0).replace(",", "")).contains("Moved " + moved + " messages.");
    }

    @Test
    void aMessageThatAConsumerHoldsIsSkippedWithTheReason() {
        create("shared");
        fill("shared", 3);
        jms.createConsumer(jms.createQueue("shared"), "number = 1").receive(10_000);

        visit(routeOf("shared"));
        browser.sees(ROWS + ":first-child", "With a consumer");
        browser.click(".listing", "Delete all");
        browser.click("dialog footer", "Delete");

        browser.sees("dialog", "Deleted 2 messages.", "Skipped 1", "consumer");
        eventually(() -> assertThat(status("shared").messages()).isEqualTo(1));
    }
}
