package dev.lanner.explorer;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lanner.client.SecurityAdmin;
import dev.lanner.core.wire.PasswordHash;
import dev.lanner.core.wire.Right;
import dev.lanner.core.wire.SecurityChange;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AccessIT extends InBrowser {
    @Test
    void theLinkLogsInLosesItsTokenAndOutlastsARestart(@TempDir Path folder) throws IOException {
        expectedInConsole.add("net::ERR_");
        try (var server = new Server(folder, Map.of())) {
            browser.open(server.page(""));
            browser.sees("main", "This queue manager has no users.");
            browser.driver.get(server.link());
            browser.sees("main", "There are no queues yet", "Nothing is stuck");
            assertThat(browser.driver.getCurrentUrl()).isEqualTo(server.page(""));

            server.close();
            browser.sees(".connection", "The connection was lost");
            server.start();
            browser.seesCount(".connection .notice", 0);
            browser.click(".account", "Log out");
            browser.sees("h1", "Log in");
        }
    }

    @Test
    void aUserSeesAndDoesOnlyWhatTheirRightsAllow() {
        create("payroll", "suggestions");
        fill("suggestions", 1);
        SecurityAdmin security = stage.client.security();
        security.addUser("intern", PasswordHash.of(Stage.PASSWORD, 1_000), false);
        expectedInConsole.add("status of 403");

        browser.open(stage.server.page(""));
        browser.logIn("intern", "a wrong password");
        browser.sees("[role=alert]", "refused");
        browser.logIn("intern", Stage.PASSWORD);
        browser.sees("main", "You have no right on any queue");
        browser.driver.get(stage.server.page(routeOf("payroll")));
        browser.sees("main", "You do not have the right to see this");

        security.changeRights(SecurityChange.How.ALLOW, "intern", Set.of(Right.SEND), "suggestions");
        browser.click("[role=tree]", "suggestions");
        browser.sees(".listing", "You do not have the right to see this");
        assertThat(browser.texts("[role=treeitem]")).noneMatch(row -> row.contains("payroll"));
        browser.click(".page-header", "Purge…");
        browser.click("dialog footer", "Purge");
        browser.sees("dialog [role=alert]", "receive");
        assertThat(status("suggestions").messages()).isEqualTo(1);

        security.removeUser("intern");
        browser.sees("main", "Your session has ended.");
        browser.seesCount("dialog", 0);
    }
}
