#!/usr/bin/env bash
# Submits a docsim command to a standalone, YARN or Kubernetes cluster:
#
#   deploy/submit.sh MASTER [spark-submit's options] -- COMMAND [docsim's options]
#
# MASTER is spark://HOST:7077, yarn or k8s://https://HOST:6443. DOCSIM_JAR names the jar, and on Kubernetes
# DOCSIM_IMAGE names the image built from deploy/Dockerfile.
set -euo pipefail

home=$(dirname "$(dirname "$(readlink -f "$0")")")
spark_submit=${SPARK_HOME:+$SPARK_HOME/bin/}spark-submit
master=${1:-}

refuse() {
  echo "submit.sh: $1" >&2
  exit 2
}

# The user's options. Those that this script sets too become settings, which it can add to.
options=() settings=() own_properties=/dev/null
shift || true
while [[ $# -gt 0 && $1 != -- ]]; do
  [[ $1 == --*=* ]] && set -- "${1%%=*}" "${1#*=}" "${@:2}"
  case $1 in
    --conf | -c) settings+=("${2:-}") ;;
    --files) settings+=("spark.files=${2:-}") ;;
    --driver-java-options) settings+=("spark.driver.extraJavaOptions=${2:-}") ;;
    --deploy-mode) settings+=("spark.submit.deployMode=${2:-}") ;;
    --properties-file) own_properties=${2:-} ;;
    *) options+=("$1") && shift && continue ;;
  esac
  shift 2 || shift
done
if [[ -z $master || $# -lt 2 ]]; then
  sed -n '2,7s/^# \{0,1\}//p' "$0" >&2
  exit 2
fi
shift

# Later lines win, and all of them win over the site's spark-defaults.conf.
properties=$(mktemp)
trap 'rm -f "$properties"' EXIT
cat "$home/conf/spark-cluster.conf" "$own_properties" >"$properties"
spark_home=${SPARK_HOME:-$(dirname "$(dirname "$(readlink -f "$(command -v "$spark_submit")")")")}
site_defaults=${SPARK_CONF_DIR:-$spark_home/conf}/spark-defaults.conf

# Prints the value that a setting has so far.
setting() {
  {
    [[ ! -f $site_defaults ]] || { cat "$site_defaults" && echo; }
    cat "$properties" && echo
    printf '%s\n' ${settings[@]+"${settings[@]}"}
  } | sed -e ':a' -e '/\\$/{N;s/\\\n//;ba' -e '}' |
    sed -n "s/^[[:space:]]*${1//./\\.}[[:space:]=:][[:space:]=:]*//p" | tail -n 1
}

# Puts a value before a setting's own, with a separator between them.
prepend() {
  local own
  own=$(setting "$1")
  settings+=("$1=$2${own:+$3$own}")
}

local_jar=$home/docsim.jar
[[ -f $local_jar ]] || local_jar=$home/target/docsim.jar
jar=${DOCSIM_JAR:-$local_jar}
[[ $jar == local:* ]] || local_jar=$jar
mode=$(setting spark.submit.deployMode)
case $master in
  spark://*)
    # In cluster mode, standalone neither waits for the driver nor gives it the JVM options that Spark needs.
    mode=${mode:-client}
    settings+=(spark.standalone.submit.waitAppCompletion=true)
    prepend spark.driver.extraJavaOptions "$(grep '^--' "$home/conf/jvm.options" | tr '\n' ' ')" ' '
    ;;
  yarn)
    mode=${mode:-cluster}
    settings+=(spark.yarn.submit.waitAppCompletion=true)
    prepend spark.files "$home/conf/log4j2-cluster.properties" ,
    distributed=$(setting spark.yarn.dist.files)
    options+=(--files "$(setting spark.files)${distributed:+,$distributed}")
    for role in driver executor; do
      prepend "spark.$role.extraJavaOptions" -Dlog4j2.configurationFile=log4j2-cluster.properties ' '
    done
    ;;
  k8s://*)
    mode=${mode:-cluster}
    settings+=("spark.kubernetes.container.image=${DOCSIM_IMAGE:?name the image}")
    settings+=(spark.kubernetes.submission.waitAppCompletion=true)
    # A namespace's default account may not start executors. deploy/kubernetes.yaml makes this one.
    account=spark.kubernetes.authenticate.driver.serviceAccountName
    [[ -n $(setting "$account") ]] || settings+=("$account=docsim")
    jar=${DOCSIM_JAR:-local:///opt/docsim/docsim.jar}
    ;;
  *) refuse "'$master' is not a cluster's master. Give spark://HOST:7077, yarn or k8s://https://HOST:6443." ;;
esac

submit=("$spark_submit" --properties-file "$properties" --load-spark-defaults ${options[@]+"${options[@]}"})
for each in "${settings[@]}"; do submit+=(--conf "$each"); done

# In client mode, spark-submit is the driver, and ends with its status.
if [[ $mode != cluster ]]; then
  "${submit[@]}" --master "$master" --deploy-mode "$mode" --class dev.docsim.cli.Main "$jar" "$@"
  exit
fi

# In cluster mode it may end with 0 whatever became of the driver, so look at what the driver has published.
if [[ " $* " == *" --dry-run "* || ($1 != run && " $* " != *" -o"* && " $* " != *" --output"[\ =]*) ]]; then
  refuse "In cluster mode, what the driver prints stays on the cluster. Give --output, or use --deploy-mode client."
fi
# A table has no place for the marker. Only on YARN can spark-submit's own status be trusted.
if [[ " $* " =~ \ (-o|--output)[\ =]?table: ]]; then
  [[ $master == yarn ]] || refuse "With --output table:NAME, this cluster would hide a failure. Use --deploy-mode client."
  "${submit[@]}" --master yarn --deploy-mode cluster --class dev.docsim.cli.Main "$jar" "$@"
  exit
fi
name=$(od -An -N16 -tx1 /dev/urandom | tr -d ' \n')
"${submit[@]}" --master "$master" --deploy-mode cluster --conf "spark.docsim.submission=$name" \
  --class dev.docsim.cli.Main "$jar" "$@"
found=$("${submit[@]}" --master local --deploy-mode client --conf spark.driver.extraJavaOptions= \
  --class dev.docsim.cli.Submission "$local_jar" "$name" "$@") || true
if ! grep -qx "$name" <<<"$found"; then
  echo "submit.sh: This machine sees no result from that run. The driver's log on the cluster says why it failed." >&2
  exit 1
fi
