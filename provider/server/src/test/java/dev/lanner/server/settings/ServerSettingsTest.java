package dev.lanner.server.settings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lanner.cluster.MemberList;
import dev.lanner.cluster.MemberOptions;
import dev.lanner.core.wire.Endpoint;
import dev.lanner.manager.QueueManager.Capacity;
import dev.lanner.operations.QueueChanges;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ServerSettingsTest {
    private final Map<String, String> options = new HashMap<>();
    private final Map<String, String> environment = new HashMap<>();

    @TempDir
    private Path folder;

    @Test
    void defaultsAreTheQueueManagersOwn() {
        assertThat(settings().capacity()).isEqualTo(Capacity.DEFAULT);
        assertThat(settings().endpoint()).isEqualTo(Endpoint.loopback(18010));
        assertThat(settings().httpEndpoints()).first().isEqualTo(Endpoint.loopback(18011));
    }

    @Test
    void optionBeatsVariableBeatsFile() throws IOException {
        configure("[server]\nport = 1000");
        environment.put("LANNER_PORT", "");
        assertThat(settings().endpoint().port()).isEqualTo(1000);
        environment.put("LANNER_PORT", "2000\r");
        assertThat(settings().endpoint().port()).isEqualTo(2000);
        options.put("--port", "3000");
        assertThat(settings().endpoint().port()).isEqualTo(3000);
    }

    @Test
    void pathsStartAtTheFileOnlyIfTheyAreInIt() throws IOException {
        configure("[server]\ndata = 'store'\nhttp-hosts = ['a.example', '[::1]']\nmax-message-bytes = '2MB'");
        assertThat(settings().data()).isEqualTo(folder.resolve("store"));
        assertThat(settings().httpHosts()).containsExactly("a.example", "[::1]");
        assertThat(settings().capacity().messageBytes()).isEqualTo(2 << 20);
        environment.put("LANNER_DATA", "store");
        assertThat(settings().data()).isEqualTo(Path.of("store"));
    }

    @Test
    void httpFollowsThePortUnlessItIsChosen() {
        options.put("--port", "5000");
        assertThat(settings().httpEndpoints()).extracting(Endpoint::port).containsExactly(5001, 0);
        options.put("--port", "0");
        assertThat(settings().httpEndpoints()).extracting(Endpoint::port).containsExactly(0);
        options.put("--http-port", "8080");
        assertThat(settings().httpEndpoints()).extracting(Endpoint::port).containsExactly(8080);
        options.put("--http-port", "off");
        assertThat(settings().httpEndpoints()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            prot = 1                     | Did you mean 'port'?
            http_port = 1                | Did you mean 'http-port'?
            port = 70000                 | from 0 to 65535
            port = [1]                   | is a list
            http-port = false            | or off
            http-port = 18010            | HTTP needs another
            tls = 'yes'                  | true or false
            listen = 'localhost:18010'   | no scheme, port or path
            key = 'key.pem'              | need --certificate
            max-connections = 0          | from 1 to
            max-message-bytes = '2GB'    | from 1 to 1073741824
            node = 'a'                   | both --node and --cluster
            cluster-key = 'key.pem'      | both --node and --cluster
            cluster = 'a=one,a=two'      | Two members have the name 'a'
            cluster = ['a=one', 'two']   | NAME=HOST:PORT
            config = 'other.toml'        | not known here
            """)
    void mistakeInTheFileNamesItsLine(String line, String help) throws IOException {
        configure("[server]\n\n" + line);

        assertThatThrownBy(this::settings).hasMessageContainingAll("lanner.toml, line 3", help);
    }

    @Test
    void memberTakesItsListAndKeyFromTheFile() throws IOException {
        assertThat(settings().member()).isNull();
        configure("[server]\ncluster = ['a=one', 'b=two:7', 'c=three']\ncluster-key = 'key.pem'");
        environment.put("LANNER_NODE", "B");

        assertThat(settings().member())
                .isEqualTo(new MemberOptions(
                        "b", MemberList.parse("a=one:18012,b=two:7,c=three:18012"), folder.resolve("key.pem")));
    }

    @ParameterizedTest
    @CsvSource({"--node, d, must include this one", "--port, 18012, members need another", "--name, A, whole cluster's"
    })
    void memberThatDoesNotFitItsListIsRefused(String option, String value, String help) {
        options.putAll(Map.of("--node", "a", "--cluster", "a=one,b=two,c=three"));
        options.put(option, value);

        assertThatThrownBy(this::settings).hasMessageContaining(help);
    }

    @Test
    void settingOutsideItsTableIsToldWhereToGo() throws IOException {
        configure("port = 1");

        assertThatThrownBy(this::settings).hasMessageContainingAll("line 1", "[server]");
    }

    @ParameterizedTest
    @CsvSource({
        "LANNER_DATTA, x, Did you mean 'LANNER_DATA'?",
        "LANNER_HTTPPORT, 1, Did you mean 'LANNER_HTTP_PORT'?",
        "lanner_port, 1, Did you mean 'LANNER_PORT'?",
        "LANNER_ADMIN_PASWORD, secret, Did you mean 'LANNER_ADMIN_PASSWORD'?",
        "LANNER_PORT, many, 'many' is not"
    })
    void mistakeInAVariableIsRefused(String name, String value, String help) {
        environment.put(name, value);

        assertThatThrownBy(this::settings).hasMessageContainingAll(name, help).hasMessageNotContaining("secret");
    }

    @Test
    void variablesOfKubernetesAndOfOtherCommandsPassInSilenceAndStrangersGetANote() {
        environment.putAll(Map.of(
                "LANNER_PORT", "tcp://10.0.0.1:18010",
                "LANNER_HTTP_PORT", "tcp://10.0.0.2:18011",
                "LANNER_SERVICE_HOST", "10.0.0.1",
                "LANNER_SERVICE_PORT_HTTP", "18011",
                "LANNER_PORT_18010_TCP_PORT", "18010",
                "LANNER_URL", "lanner://localhost",
                "LANNER_PASSWORD", "secret",
                "LANNER_DATA_DIR", "/data"));

        assertThat(settings().endpoint().port()).isEqualTo(18010);
        assertThat(settings().notes()).singleElement().asString().contains("LANNER_DATA_DIR", "'LANNER_DATA'?");
    }

    @Test
    void pageListsEverySettingWithItsDefault() throws IOException {
        String page = Files.readString(Path.of("../../docs/settings.md"));

        for (Setting<?> setting : Setting.ALL) {
            String key = setting.equals(Setting.CONFIG) ? "" : "`" + setting.key() + "` ";
            String fallback = setting.fallback() == null ? "" : "`" + setting.fallback() + "`";
            assertThat(page)
                    .contains("| `%s` | `%s` | %s| %s".formatted(setting.option(), setting.variable(), key, fallback));
        }
        assertThat(page.lines().filter(line -> line.startsWith("| `--") && line.contains("LANNER_")))
                .hasSameSizeAs(Setting.ALL);
        QueueChanges.KEYS.forEach(key -> assertThat(page).contains("| `" + key + "` |"));
    }

    private void configure(String text) throws IOException {
        environment.put(
                "LANNER_CONFIG",
                Files.writeString(folder.resolve("lanner.toml"), text).toString());
    }

    private ServerSettings settings() {
        return new ServerSettings(options, environment);
    }
}
