package dev.docsim.engine;

import com.esotericsoftware.kryo.DefaultSerializer;
import com.esotericsoftware.kryo.serializers.JavaSerializer;
import java.io.Serializable;

/**
 * Wraps whatever Spark stores or ships, so that it travels by Java serialization even where a cluster sets Kryo, which
 * cannot handle records. It is there for correctness: Kryo alone would save about 0.05 s for each 40 MB.
 */
@DefaultSerializer(JavaSerializer.class)
public record JavaSerialized<T>(T content) implements Serializable {}
