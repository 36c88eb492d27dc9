package dev.lanner.explorer;

import static dev.lanner.explorer.Browser.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.Keys;

class KeyboardIT extends InBrowser {
    @Test
    void aQueueIsCreatedFilledAndEmptiedWithoutAMouse() {
        browser.open(stage.server.page(""));
        browser.hasFocusOn("User");
        browser.press(Stage.ADMINISTRATOR, Keys.TAB, Stage.PASSWORD, Keys.ENTER);
        browser.sees("h1", "Overview");

        browser.press("?");
        browser.sees("dialog", "Keyboard shortcuts");
        browser.press(Keys.ESCAPE);
        browser.seesCount("dialog", 0);
        browser.press("n", "typed", Keys.ENTER);
        browser.sees("h1", "typed");
        for (int sent = 1; sent <= 2; sent++) {
            browser.press("s", "Note " + sent, Keys.TAB, Keys.TAB, Keys.ENTER);
            browser.seesCount("dialog", 0);
            browser.hasFocusOn("Send");
            browser.seesCount(ROWS, sent);
        }

        browser.press("l", Keys.ENTER);
        browser.sees(".detail pre", "Note 1");
        browser.press(Keys.DOWN);
        browser.sees(".detail pre", "Note 2");
        browser.press(Keys.ESCAPE);
        browser.seesCount(".detail", 0);
        browser.hasFocusOn("Note 2");
        browser.press(Keys.SPACE, "d");
        browser.hasFocusOn("Cancel");
        browser.press(Keys.TAB, Keys.ENTER);

        browser.seesCount(ROWS, 1);
        assertThat(jms.createConsumer(jms.createQueue("typed")).receiveBody(String.class, 10_000))
                .isEqualTo("Note 1");
    }

    @Test
    void aLongTreeIsFilteredAndWalkedButDrawnOnlyInPart() {
        create(IntStream.range(100, 250).mapToObj(number -> "till." + number).toArray(String[]::new));

        visit("");
        browser.sees("[role=tree]", "Private queues");
        browser.press("/", "TILL.", Keys.DOWN, Keys.END);
        browser.sees("[role=treeitem].active[aria-posinset='150'][aria-setsize='150']", "till.249");
        assertThat(browser.texts("[role=treeitem]")).hasSizeLessThan(60);
        browser.press(Keys.UP, Keys.ENTER);
        browser.sees("h1", "till.248");
        browser.press(Keys.LEFT, Keys.LEFT);
        browser.seesCount("[role=treeitem]", 1);
        browser.press("/", "till.107", Keys.ENTER);

        browser.sees("h1", "till.107");
    }

    @Test
    void newCountsLeaveFocusTicksSelectedTextAndScrollAlone() {
        create("busy");
        fill("busy", 60);
        visit(routeOf("busy"));
        browser.seesCount(ROWS, 50);
        browser.press("l", Keys.END, Keys.SPACE);
        browser.driver.executeScript("getSelection().selectAllChildren(document.querySelector('h1'))");
        String state = "return [document.querySelector('main').scrollTop, String(getSelection())].join()";
        Object before = browser.driver.executeScript(state);

        fill("busy", 5);
        browser.sees(".chart:first-child strong", "65");
        browser.sees(".pager", "Changed since");

        assertThat(browser.driver.executeScript(state))
                .isEqualTo(before)
                .asString()
                .matches("[1-9].*,busy");
        browser.hasFocusOn("Text 50");
        browser.sees(".scope", "1 selected");
    }

    @Test
    void theThemeIsSwitchedAndKept() {
        visit("");
        String ground = "return getComputedStyle(document.body).backgroundColor";
        Object before = browser.driver.executeScript(ground);
        browser.click(".account", "Switch between light and dark");
        browser.driver.navigate().refresh();

        browser.sees("h1", "Overview");
        eventually(() -> assertThat(browser.driver.executeScript(ground)).isNotEqualTo(before));
    }
}
