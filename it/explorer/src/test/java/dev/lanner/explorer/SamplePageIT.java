package dev.lanner.explorer;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.Keys;

/** The page in samples/web, served as its documentation says. */
class SamplePageIT extends InBrowser {
    @Test
    void samplePageSendsStepsAndReceivesUnderTheServersPolicy(@TempDir Path folder) throws IOException {
        expectedInConsole.add("status of 404"); // How the page learns that it has to create its queue.
        try (var server = new Server(folder, Map.of(), "--http-pages=../../samples/web")) {
            browser.open(server.link().replaceFirst("/?#", "/pages/#"));
            browser.sees("#shown", "no more notes");

            browser.type("Note", "<b>tea</b>", Keys.ENTER);
            browser.sees("#shown", "<b>tea</b>");
            browser.click("#take");
            browser.sees("#status", "Received.");
            browser.type("Note", "cake", Keys.ENTER);
            browser.sees("#shown", "cake");
            browser.click("#next");
            browser.sees("#shown", "no more notes");
            browser.click("#first");

            browser.sees("#shown", "cake");
        }
    }
}
