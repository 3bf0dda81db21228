package dev.docsim.embedding;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.docsim.Fixtures;
import dev.docsim.UserError;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.UnaryOperator;
import org.apache.commons.codec.digest.DigestUtils;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Against a hub of its own, which redirects to its large files as the real one does. */
class HubTest {
    private static final String COMMIT = "ab".repeat(20);

    private final Map<String, byte[]> files = new ConcurrentHashMap<>();
    private final List<String> requests = new CopyOnWriteArrayList<>();
    private final List<String> notices = new ArrayList<>();
    private final Map<String, String> environment = new HashMap<>();
    private final Path home = Fixtures.scratch();
    private volatile UnaryOperator<byte[]> transfer = content -> content;
    private HttpServer server;

    @BeforeEach
    void start() throws IOException {
        new TinyModel(1).files().forEach((name, content) -> files.put("/own/tiny/" + name, content));
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", this::answer);
        server.start();
        environment.put("HF_HOME", home.toString());
        environment.put("HF_ENDPOINT", "http://127.0.0.1:" + server.getAddress().getPort() + "/");
    }

    @AfterEach
    void stop() {
        server.stop(0);
    }

    private void answer(HttpExchange exchange) throws IOException {
        String path = exchange.getRequestURI().getPath();
        requests.add(path);
        String name = path.replaceFirst("/resolve/\\w+|^/large", "");
        byte[] content = files.get(name);
        if (content == null) {
            exchange.sendResponseHeaders(404, -1);
        } else if (path.startsWith("/large")) {
            byte[] sent = transfer.apply(content.clone());
            exchange.sendResponseHeaders(200, sent.length);
            exchange.getResponseBody().write(sent);
        } else {
            exchange.getResponseHeaders().add("X-Repo-Commit", COMMIT);
            exchange.getResponseHeaders().add("X-Linked-Etag", '"' + DigestUtils.sha256Hex(content) + '"');
            exchange.getResponseHeaders().add("Location", "/large" + name);
            exchange.sendResponseHeaders(302, -1);
        }
        exchange.close();
    }

    private EmbeddingModel load(String name) throws IOException {
        return EmbeddingModel.read(
                Hub.of(environment, notices::add).model(name, null), new ModelChoice(name, null, false));
    }

    @Test
    void aModelIsAnnouncedAndFetchedOnce() throws IOException {
        EmbeddingModel first = load("own/tiny");
        assertThat(first.revision()).isEqualTo(COMMIT);
        assertThat(notices).contains("Fetching onnx/model.onnx (7 kB) of own/tiny from 127.0.0.1.");
        assertThat(home.resolve("hub/models--own--tiny/snapshots/" + COMMIT + "/onnx/model.onnx"))
                .hasBinaryContent(first.network());

        requests.clear();
        assertThat(load("own/tiny").digest()).isEqualTo(first.digest());
        assertThat(requests).isEmpty();
    }

    @Test
    void offlineOnlyTheCacheIsUsed() throws IOException {
        environment.put("HF_HUB_OFFLINE", "1");
        assertThatThrownBy(() -> load("own/tiny")).isInstanceOf(UserError.class).hasMessageContaining("HF_HUB_OFFLINE");
        assertThat(requests).isEmpty();

        environment.remove("HF_HUB_OFFLINE");
        String digest = load("own/tiny").digest();
        environment.put("HF_HUB_OFFLINE", "true");
        assertThat(load("own/tiny").digest()).isEqualTo(digest);
    }

    @Test
    void aBrokenDownloadIsNeverUsed() throws IOException {
        transfer = content -> content.length > 5000 ? Arrays.copyOf(content, 5000) : content;
        assertThatThrownBy(() -> load("own/tiny")).isInstanceOf(UserError.class).hasMessageContaining("damaged");
        assertThat(Fixtures.files(home)).noneMatch(name -> name.endsWith(".onnx") || name.endsWith(".incomplete"));

        transfer = content -> content;
        byte[] whole = load("own/tiny").network();
        Fixtures.write(home.resolve("hub/models--own--tiny/blobs/" + DigestUtils.sha256Hex(whole)), "cut");
        assertThat(load("own/tiny").network()).isEqualTo(whole).isEqualTo(files.get("/own/tiny/onnx/model.onnx"));
    }

    @Test
    void aCopyHasItsOriginalsSettings() throws IOException {
        files.put("/own/tiny/README.md", "---\nbase_model:\n- first/tiny\n---\n".getBytes(UTF_8));
        files.put(
                "/first/tiny/modules.json",
                "[{\"path\": \"1_Pooling\", \"type\": \"models.Pooling\"}]".getBytes(UTF_8));
        files.put("/first/tiny/1_Pooling/config.json", "{\"pooling_mode_cls_token\": true}".getBytes(UTF_8));
        files.put("/first/tiny/sentence_bert_config.json", "{\"max_seq_length\": 77}".getBytes(UTF_8));
        EmbeddingModel model = load("own/tiny");

        assertThat(model.settings()).isEqualTo(new ModelSettings(77, false, true));
        SentenceEncoder encoder = SentenceEncoder.of(model);
        assertThat(encoder.embed("w1 w2 \uD83D \0").values())
                .isEqualTo(encoder.embed("w1").values());
    }

    @Test
    void whatCannotBeRunIsRefused() {
        assertThatThrownBy(() -> load("own/other")).hasMessageContaining("no public model");
        assertThatThrownBy(() -> load("../own/tiny")).hasMessageContaining("no such folder");
        files.put("/own/tiny/modules.json", "[{\"type\": \"models.Dense\"}]".getBytes(UTF_8));
        assertThatThrownBy(() -> load("own/tiny")).hasMessageContaining("a Dense module");
    }
}
