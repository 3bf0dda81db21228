# For Kubeflow's Spark operator, with its webhook on. Apply kubernetes.yaml first, and set the image.
apiVersion: sparkoperator.k8s.io/v1beta2
kind: ScheduledSparkApplication
metadata:
  name: docsim
spec:
  schedule: "30 2 * * *"
  concurrencyPolicy: Forbid
  successfulRunHistoryLimit: 1
  failedRunHistoryLimit: 3
  template:
    type: Java
    mode: cluster
    image: docsim:latest
    sparkVersion: 4.1.2
    mainClass: dev.docsim.cli.Main
    mainApplicationFile: local:///opt/docsim/docsim.jar
    arguments: [run, /opt/docsim/jobs/kubernetes-job.conf]
    # A refused feed would be refused again.
    restartPolicy:
      type: Never
    sparkConf:
      spark.locality.wait: 0s
    volumes:
      - name: data
        persistentVolumeClaim:
          claimName: docsim-data
    driver:
      cores: 1
      memory: 2g
      serviceAccount: docsim
      # The image runs as user 185, and a new volume belongs to root.
      podSecurityContext: {fsGroup: 185}
      javaOptions: -Dlog4j2.configurationFile=/opt/docsim/conf/log4j2-cluster.properties
      volumeMounts:
        - {name: data, mountPath: /data}
    executor:
      instances: 4
      cores: 2
      memory: 4g
      podSecurityContext: {fsGroup: 185}
      javaOptions: -Dlog4j2.configurationFile=/opt/docsim/conf/log4j2-cluster.properties
      volumeMounts:
        - {name: data, mountPath: /data}
