# From the unpacked release archive: docker build -f deploy/Dockerfile -t docsim .
# From a checkout, after `mvn package`, add: --build-arg JAR=target/docsim.jar
FROM apache/spark:4.1.2-scala2.13-java21-ubuntu

ARG JAR=docsim.jar

# Under the plain C locale, Java cannot open a file with an accent in its name. The image's user has no home to cache in.
ENV LC_ALL=C.UTF-8 HF_HOME=/tmp/huggingface DJL_CACHE_DIR=/tmp/djl

COPY ${JAR} /opt/docsim/docsim.jar
COPY conf /opt/docsim/conf
COPY deploy/kubernetes-job.conf /opt/docsim/jobs/
