package dev.docsim.deploy;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.docsim.Fixtures;
import dev.docsim.Run;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.hdfs.MiniDFSCluster;
import org.junit.jupiter.api.Test;

/** Input, job file and output on HDFS and on S3A, under a real spark-submit. */
class FileSystemsIT {
    private static final String JOB = "command = neighbors\ninput = corpus\noutput = out\nformat = csv\nkeep = 1\n";

    private static final String ANYONE = "{\"identities\": [{\"name\": \"anonymous\", \"actions\": [\"Admin\"]}]}";

    private final Path corpus = Fixtures.scratch();

    /** The test's own way to the files. */
    private interface Store {
        void put(String name, String content) throws Exception;

        String get(String name) throws Exception;
    }

    @Test
    void hdfs() throws Exception {
        Configuration settings = new Configuration();
        settings.set(MiniDFSCluster.HDFS_MINIDFS_BASEDIR, Fixtures.scratch().toString());
        try (MiniDFSCluster cluster = new MiniDFSCluster.Builder(settings).build()) {
            FileSystem files = cluster.getFileSystem();
            threeNights("hdfs://127.0.0.1:" + cluster.getNameNodePort() + "/docsim/", List.of(), new Store() {
                @Override
                public void put(String name, String content) throws IOException {
                    try (OutputStream out = files.create(new org.apache.hadoop.fs.Path("/docsim/" + name))) {
                        out.write(content.getBytes(UTF_8));
                    }
                }

                @Override
                public String get(String name) throws IOException {
                    try (InputStream in = files.open(new org.apache.hadoop.fs.Path("/docsim/" + name))) {
                        return new String(in.readAllBytes(), UTF_8);
                    }
                }
            });
        }
    }

    @Test
    void s3a() throws Exception {
        int port = Program.freePort();
        String endpoint = "http://127.0.0.1:" + port;
        List<String> ports = Stream.of(
                        "master.port",
                        "master.port.grpc",
                        "volume.port",
                        "volume.port.grpc",
                        "filer.port",
                        "filer.port.grpc",
                        "s3.port.grpc")
                .map(name -> "-" + name + "=" + Program.freePort())
                .toList();
        try (Program server = new Program(
                Map.of(),
                Program.tool("seaweedfs/bin/weed"),
                "server",
                "-s3",
                "-ip=127.0.0.1",
                "-ip.bind=127.0.0.1",
                "-s3.ip.bind=127.0.0.1",
                "-s3.port.iceberg=0",
                "-s3.config=" + Fixtures.file("s3.json", ANYONE),
                "-master.telemetry=false",
                "-dir=" + Fixtures.scratch(),
                "-master.volumeSizeLimitMB=64",
                "-volume.max=32",
                "-s3.port=" + port,
                ports)) {
            server.listeningOn(port);
            Store bucket = bucket(endpoint);
            bucket.put("", "");
            // With the provider named, the client looks nowhere else for credentials.
            List<Object> options = new ArrayList<>(List.of("--driver-class-path", Program.tool("s3a") + "/*"));
            Stream.of(
                            "endpoint=" + endpoint,
                            "endpoint.region=us-east-1",
                            "path.style.access=true",
                            "aws.credentials.provider=org.apache.hadoop.fs.s3a.AnonymousAWSCredentialsProvider")
                    .forEach(setting -> options.addAll(List.of("--conf", "spark.hadoop.fs.s3a." + setting)));
            threeNights("s3a://docsim/", options, bucket);
        }
    }

    private static Store bucket(String endpoint) {
        return new Store() {
            @Override
            public void put(String name, String content) {
                new Program(
                                Map.of(),
                                "curl",
                                "-sSf",
                                "--retry",
                                5,
                                "-X",
                                "PUT",
                                "-H",
                                "Content-Type: text/plain",
                                "--data-binary",
                                content,
                                url(name))
                        .finish()
                        .succeeded();
            }

            @Override
            public String get(String name) {
                return new Program(Map.of(), "curl", "-sSf", url(name))
                        .finish()
                        .succeeded()
                        .out();
            }

            private String url(String name) {
                return endpoint + "/docsim/" + name.replace(" ", "%20");
            }
        };
    }

    private void threeNights(String root, List<?> options, Store store) throws Exception {
        store.put("job.conf", JOB);
        put(store, "harbour/a b.txt", "The ferry leaves the quay");
        put(store, "_b.txt", "A ferry returns at dusk");
        List<String> runs = new ArrayList<>();
        for (int night = 0; night < 3; night++) {
            put(store, night + ".txt", "The quay at dawn on day " + night);
            Program.submit("4.1", options, "run", root + "job.conf").finish().succeeded();
            runs.add("out/runs/" + store.get("out/LATEST").strip());
        }
        assertThat(store.get(runs.get(2) + "/neighbors/part-00000.csv"))
                .isEqualTo(Run.docsim("neighbors", corpus).out());
        assertThat(new ObjectMapper()
                        .readTree(store.get(runs.get(2) + "/manifest.json"))
                        .at("/counts/analyzed")
                        .asInt())
                .isEqualTo(1);
        assertThat(store.get(runs.get(1) + "/manifest.json")).isNotEmpty();
        assertThatThrownBy(() -> store.get(runs.get(0) + "/neighbors/part-00000.csv"))
                .hasMessageFindingMatch("404|does not exist");
    }

    private void put(Store store, String name, String text) throws Exception {
        store.put("corpus/" + name, text);
        Fixtures.write(corpus.resolve(name), text);
    }
}
