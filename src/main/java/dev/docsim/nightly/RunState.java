package dev.docsim.nightly;

import dev.docsim.corpus.Corpus;
import dev.docsim.engine.Keys;
import dev.docsim.incremental.JoinState;
import dev.docsim.input.file.Side;
import dev.docsim.join.JoinRequest;
import dev.docsim.join.Point;
import dev.docsim.state.StateFiles;
import dev.docsim.state.StateFiles.Kind;
import dev.docsim.state.StoredCorpus;
import dev.docsim.state.StoredTerms;
import dev.docsim.vector.WeightedCorpus;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.api.java.JavaRDD;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/**
 * What a run leaves for the next one, and for queries.
 *
 * @param fingerprints of the analysis options and of the input
 * @param join null unless the command's join can be updated
 * @param candidates those of the command's join; null if they are the input's documents
 */
record RunState(
        Corpus corpus,
        InputInventory inventory,
        Map<String, String> fingerprints,
        @Nullable JoinState join,
        @Nullable JavaRDD<List<Point>> candidates) {

    RunState withJoin(@Nullable JoinState state, JoinRequest request) {
        return new RunState(
                corpus,
                inventory,
                fingerprints,
                state,
                request instanceof JoinRequest.TopK topK ? topK.candidates() : null);
    }

    /** Writes it, with the corpus that the result describes. Returns each file's size by its name. */
    Map<String, Long> write(StateFiles files, WeightedCorpus described) throws IOException {
        List<Tuple2<String, Long>> written = new ArrayList<>(StoredTerms.write(files, corpus.parts())
                .union(files.writeEach(Kind.INVENTORY, inventory.parts().map(hashes -> out -> out.write(hashes))))
                .collect());
        // A command may describe a corpus that it has derived from the analyzed one, as score and evaluate do.
        if (described.corpus().equals(corpus) && StoredCorpus.isSearchable(described)) {
            written.addAll(StoredCorpus.write(files, described, searched()));
        }
        if (join != null) {
            written.addAll(join.write(files));
        }
        Map<String, Long> sizes = new LinkedHashMap<>();
        written.forEach(file -> sizes.put(file._1(), file._2()));
        return sizes;
    }

    private JavaRDD<int[]> searched() {
        return candidates == null
                ? corpus.parts().map(part -> part.documents(Side.INPUT).toArray())
                : candidates.map(points -> points.stream()
                        .mapToLong(Point::key)
                        .mapToInt(Keys::position)
                        .toArray());
    }
}
