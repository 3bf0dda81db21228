package dev.docsim.incremental;

import dev.docsim.corpus.Corpus;
import dev.docsim.engine.Iterators;
import dev.docsim.engine.Rdds;
import dev.docsim.state.StateFiles;
import dev.docsim.state.StateFiles.Kind;
import java.io.IOException;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.api.java.JavaRDD;
import scala.Tuple2;

/** What a join leaves for the job's next run. */
public final class JoinState {
    private final JoinHeader header;
    private final Corpus corpus;
    private final JavaRDD<Lists> lists;
    private final Map<Kind, JavaRDD<VectorHistory>> histories;

    /** The header's {@code fileStarts} are filled in when it is written. */
    JoinState(JoinHeader header, Corpus corpus, JavaRDD<Lists> lists, Map<Kind, JavaRDD<VectorHistory>> histories) {
        this.header = header;
        this.corpus = corpus;
        this.lists = lists;
        this.histories = histories;
    }

    /** Returns the files' names and sizes. */
    public List<Tuple2<String, Long>> write(StateFiles files) throws IOException {
        JavaRDD<Tuple2<String, Long>> all = files.writeEach(
                        Kind.MEMBERS, corpus.parts().map(part -> out -> out.write(Membership.hashes(part))))
                .union(files.writeEach(Kind.LISTS, lists.map(some -> some::write)));
        Map<Kind, int[]> fileStarts = new EnumMap<>(Kind.class);
        fileStarts.put(Kind.LISTS, starts(lists.map(Lists::owners)));
        for (Map.Entry<Kind, JavaRDD<VectorHistory>> side : histories.entrySet()) {
            JavaRDD<VectorHistory> cached = Rdds.cached(side.getValue());
            fileStarts.put(side.getKey(), starts(cached.map(VectorHistory::ordinals)));
            all = all.union(files.writeEach(side.getKey(), cached.map(history -> history::write)));
        }
        List<Tuple2<String, Long>> written = new ArrayList<>(all.collect());
        JoinHeader whole =
                new JoinHeader(header.fingerprint(), header.debt(), header.membership(), header.terms(), fileStarts);
        written.add(files.write(0, Kind.JOIN, whole::write));
        return written;
    }

    private static int[] starts(JavaRDD<int[]> ordinals) {
        List<Integer> firsts = ordinals.mapPartitions(
                        all -> Iterators.only(all.hasNext() ? Ranges.first(all.next()) : -1))
                .collect();
        return Ranges.starts(firsts.stream().mapToInt(Integer::intValue));
    }
}
