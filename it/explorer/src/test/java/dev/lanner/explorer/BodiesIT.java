package dev.lanner.explorer;

import static dev.lanner.explorer.Browser.eventually;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lanner.core.name.QueueName;
import dev.lanner.core.wire.QueueProperties;
import dev.lanner.core.wire.QueueSettings;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BodiesIT extends InBrowser {
    private static final String MARKUP = "<img src=x onerror=alert(1)><b>bold</b> &amp;";

    @Test
    void markupInNamesLabelsPropertiesAndBodiesStaysText() {
        String name = "<i>a b/c?d#e%f";
        admin.create(QueueName.parse(name), QueueSettings.DEFAULT, QueueProperties.DEFAULT.withLabel(MARKUP));
        jms.createProducer()
                .setProperty("JMS_Lanner_Label", MARKUP)
                .setProperty("note", MARKUP)
                .send(jms.createQueue(name), MARKUP);
        jms.commit();

        visit("");
        browser.type("Find a queue", "<i>");
        browser.click("[role=tree]", name);
        browser.sees(".page-header", name, MARKUP);
        browser.click(ROWS);
        browser.click(".body", "Text");

        for (String place : new String[] {ROWS, ".detail h2", ".detail pre", ".detail dd code"}) {
            browser.sees(place, MARKUP);
        }
        browser.seesCount("main img, main b, h1 i, [role=tree] i", 0);
    }

    @Test
    void jsonAndXmlAreLaidOutWithEveryDigitKept() {
        create("documents");
        var queue = jms.createQueue("documents");
        jms.createProducer()
                .setProperty("account", 9_007_199_254_740_993L)
                .send(queue, "{\"id\":12345678901234567890123,\"price\":1.10,\"id\":[],\"text\":\"a,\\\"{\"}");
        jms.createProducer().send(queue, "<order id=\"a>b\"><line>2 &lt; 3</line><gift/></order>".getBytes(UTF_16LE));
        jms.commit();

        visit(routeOf("documents"));
        browser.click(ROWS);
        browser.sees(".detail pre", """
                {
                  "id": 12345678901234567890123,
                  "price": 1.10,
                  "id": [],
                  "text": "a,\\"{"
                }""");
        browser.sees(".detail .facts", "9007199254740993");
        browser.click(ROWS + ":nth-child(2)");
        browser.sees(".detail pre", """
                <order id="a>b">
                  <line>2 &lt; 3</line>
                  <gift/>
                </order>""");
        browser.click(".body", "Hex");
        browser.sees(".detail pre", "0000  3c00 6f00");
    }

    @Test
    void anImageIsDrawnAndALargeBodyIsShownInPartAndDownloadedWhole() throws IOException {
        create("scans");
        var image = new ByteArrayOutputStream();
        ImageIO.write(new BufferedImage(123, 45, BufferedImage.TYPE_INT_RGB), "png", image);
        byte[] large = new byte[3 << 20];
        new Random(1).nextBytes(large);
        jms.createProducer().send(jms.createQueue("scans"), image.toByteArray()).send(jms.createQueue("scans"), large);
        jms.commit();

        visit(routeOf("scans"));
        browser.click(ROWS);
        eventually(() -> assertThat(
                        browser.driver.executeScript("return document.querySelector('.body img').naturalWidth"))
                .isEqualTo(123L));
        browser.click(ROWS + ":nth-child(2)");
        browser.sees(".body", "This is the first 64 KB of 3 MB.");
        browser.click(".body", "Download the body");

        String lookupId = browser.driver.getCurrentUrl().replaceFirst(".*message=", "");
        Path file = browser.downloads.resolve("message-" + lookupId + ".bin");
        eventually(() -> assertThat(file).exists().hasSize(large.length));
        assertThat(file).hasBinaryContent(large);
    }

    @Test
    void aFileIsSentWithItsFieldsOnceTheyAreRight(@TempDir Path folder) throws IOException, JMSException {
        create("uploads");
        byte[] bytes = {0, 1, (byte) 0xff};

        visit(routeOf("uploads"));
        browser.click(".page-header", "Send");
        browser.type(
                "Or a file, sent as bytes",
                Files.write(folder.resolve("a.bin"), bytes).toString());
        browser.type("Label", "Three bytes");
        browser.type("Properties", "count=3\ncode=007\nurgent");
        browser.click("dialog footer", "Send");
        browser.sees("dialog [role=alert]", "Line 3 is not NAME=VALUE.");
        browser.type("Properties", "count=3\ncode=007");
        browser.click("dialog footer", "Send");

        Message message = jms.createConsumer(jms.createQueue("uploads"), "count = 3 AND code = '007'")
                .receive(30_000);
        assertThat(message.getBody(byte[].class)).isEqualTo(bytes);
        assertThat(message.getStringProperty("JMS_Lanner_Label")).isEqualTo("Three bytes");
    }
}
