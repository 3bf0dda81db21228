from pyspark.ml.linalg import Vectors
from pyspark.sql import DataFrame, SparkSession

spark = SparkSession.builder.getOrCreate()
embeddings = spark.createDataFrame(
    [(1, Vectors.dense(0.9, -0.1, 0.3)), (2, Vectors.dense(0.8, -0.3, 0.2)), (3, Vectors.dense(-0.2, 0.9, 0.4))],
    ["id", "features"],
)

join = spark._jvm.dev.docsim.ml.SimilarityJoin().setTopK(5)
DataFrame(join.neighbors(embeddings._jdf), spark).show()
