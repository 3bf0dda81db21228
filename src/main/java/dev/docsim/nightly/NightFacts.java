package dev.docsim.nightly;

import dev.docsim.corpus.Corpus;
import dev.docsim.corpus.Digest;
import dev.docsim.corpus.PackedInfos;
import dev.docsim.engine.Engine;
import dev.docsim.engine.Rdds;
import dev.docsim.nightly.RunFolders.Run;
import dev.docsim.state.StateFiles;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.spark.api.java.JavaRDD;

/** What the report of a job's run says about the night: some of the changed documents, and the runs that are kept. */
final class NightFacts {
    private NightFacts() {}

    private record Change(String kind, String id) implements Serializable {}

    private record KeptRun(String created, long documents, double seconds) {}

    /**
     * The {@code earlier} runs come newest first. Removed documents are named only if the last one has stored its ids.
     */
    static Map<String, Object> of(Engine engine, Corpus corpus, InputInventory.Changes changes, List<Run> earlier) {
        Map<Long, String> kinds = new HashMap<>();
        changes.examples().forEach((kind, hashes) -> hashes.forEach(hash -> kinds.put(hash, kind)));
        List<Change> named = new ArrayList<>();
        if (!kinds.isEmpty()) {
            JavaRDD<List<Change>> found = corpus.parts().map(part -> named(part.infos(), kinds));
            int stored = earlier.isEmpty() ? 0 : StateFiles.count(earlier.get(0).manifest(), StateFiles.Kind.DOCUMENTS);
            if (changes.removed() > 0 && stored > 0) {
                StateFiles files = earlier.get(0).openState(engine.storage());
                found = found.union(Rdds.distribute(
                                engine.spark(),
                                IntStream.range(0, stored).boxed().toList())
                        .map(file -> files.readIfValid(file, StateFiles.Kind.DOCUMENTS)
                                .map(in -> named(new PackedInfos(in), kinds))
                                .orElse(List.of())));
            }
            named.addAll(Rdds.collectAll(found));
        }
        List<KeptRun> runs = earlier.stream()
                .map(Run::manifest)
                .map(run -> new KeptRun(
                        run.created(), run.count("documents"), run.seconds().getOrDefault("total", 0.0)))
                .toList();
        return Map.of("changes", named.stream().distinct().toList(), "runs", runs);
    }

    private static List<Change> named(PackedInfos infos, Map<Long, String> kinds) {
        List<Change> found = new ArrayList<>();
        for (int position = 0; position < infos.size(); position++) {
            String kind = kinds.get(
                    Digest.of(InputInventory.identity(infos, position)).high());
            if (kind != null) {
                found.add(new Change(kind, infos.id(position)));
            }
        }
        return found;
    }
}
