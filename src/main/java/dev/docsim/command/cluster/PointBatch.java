package dev.docsim.command.cluster;

import dev.docsim.vector.LsaBasis;
import java.util.Arrays;
import java.util.List;
import org.apache.commons.collections4.ListUtils;

/** Points of length 1, stored by dimension, so that a centre meets them all in long loops that the JIT vectorizes. */
final class PointBatch {
    static final int MAX_POINTS = 512;

    private final float[][] byDimension;
    private final int size;

    /** The closest centre of each point, the first of equally close ones, and the squared distance to it. */
    @SuppressWarnings("ArrayRecordComponent")
    record Nearest(int[] centres, float[] squaredDistances) {}

    PointBatch(List<float[]> points) {
        size = points.size();
        byDimension = new float[points.get(0).length][size];
        for (int point = 0; point < size; point++) {
            float[] coordinates = points.get(point);
            for (int i = 0; i < coordinates.length; i++) {
                byDimension[i][point] = coordinates[i];
            }
        }
    }

    static List<PointBatch> of(List<float[]> points) {
        return ListUtils.partition(points, MAX_POINTS).stream()
                .map(PointBatch::new)
                .toList();
    }

    /** From each point p to the centre c, as 1 + |c|² − 2 p·c. */
    float[] squaredDistances(float[] centre) {
        float squaredNorm = 0;
        for (float coordinate : centre) {
            squaredNorm += coordinate * coordinate;
        }
        float[] distances = new float[size];
        Arrays.fill(distances, 1 + squaredNorm);
        for (int i = 0; i < centre.length; i++) {
            LsaBasis.addScaled(distances, byDimension[i], -2 * centre[i]);
        }
        return distances;
    }

    Nearest nearest(List<float[]> centres) {
        Nearest nearest = new Nearest(new int[size], squaredDistances(centres.get(0)));
        for (int centre = 1; centre < centres.size(); centre++) {
            float[] distances = squaredDistances(centres.get(centre));
            for (int point = 0; point < size; point++) {
                if (distances[point] < nearest.squaredDistances[point]) {
                    nearest.centres[point] = centre;
                    nearest.squaredDistances[point] = distances[point];
                }
            }
        }
        return nearest;
    }
}
