# Starts the JVM. A launcher sources this after setting:
#   home        the folder that has conf/ and data-sample/
#   jar         docsim's own jar
#   class_path  that jar and Spark's
#   cache       a folder for the archive of classes
# shellcheck shell=bash disable=SC2154

java=${JAVA_HOME:+$JAVA_HOME/bin/}java
if ! command -v "$java" >/dev/null; then
  echo "docsim: Java is needed. Install JDK 25, or set JAVA_HOME." >&2
  exit 1
fi

# Spark needs 450 MiB, and does not count the collector's survivor space. _session.py has the same limit.
if [[ -n ${DOCSIM_HEAP:-} ]]; then
  heap_mib=0
  if [[ $DOCSIM_HEAP =~ ^([0-9]{1,15})([kKmMgGtT]?)$ ]]; then
    case ${BASH_REMATCH[2]} in
      [kK]) heap_mib=$((10#${BASH_REMATCH[1]} >> 10)) ;;
      [mM]) heap_mib=$((10#${BASH_REMATCH[1]})) ;;
      [gG]) heap_mib=$((10#${BASH_REMATCH[1]} << 10)) ;;
      [tT]) heap_mib=$((10#${BASH_REMATCH[1]} << 20)) ;;
      *) heap_mib=$((10#${BASH_REMATCH[1]} >> 20)) ;;
    esac
  fi
  if ((heap_mib < 480)); then
    echo "docsim: DOCSIM_HEAP must be a whole number with the unit m or g, and at least 480m, not '$DOCSIM_HEAP'." \
      "Set it to a size such as 8g, or unset it." >&2
    exit 2
  fi
fi

# Java names files in the locale's encoding, and under cron's plain C locale cannot open one with an accent.
if [[ $OSTYPE != darwin* && $(locale charmap 2>/dev/null) != UTF-8 ]]; then
  export LC_ALL=C.UTF-8
fi

# docsim loads the Vector API's module by itself: see InnerLoops.
# shellcheck disable=SC2207
options=($(grep '^-' "$home/conf/jvm.options" | grep -v incubator) --add-exports=java.base/jdk.internal.module=ALL-UNNAMED)
options+=("@$home/conf/jvm-local.options" -XX:CompilerDirectivesFile="$home/conf/jit.json" -XX:MaxRAMPercentage=60)

# Prints the size and status change time of the JVM and of every jar. Unlike the modification time, which tar restores,
# that time changes whenever a file is written or replaced.
describe_build() {
  local entries entry files=("$(command -v "$java")") format=(-c '%n %s %z')
  [[ $OSTYPE == darwin* ]] && format=(-f '%N %z %Fc')
  IFS=: read -ra entries <<<"$class_path"
  for entry in "${entries[@]}"; do
    if [[ $entry == */\* ]]; then files+=("${entry%\*}"*); else files+=("$entry"); fi
  done
  # The order of a glob and the format of a time must not depend on the caller's locale or time zone.
  TZ=UTC0 stat -L "${format[@]}" "${files[@]}" | LC_ALL=C sort
}

describe_processor() {
  if [[ $OSTYPE == darwin* ]]; then
    /usr/sbin/sysctl -n machdep.cpu.brand_string
  else
    sed -nE '/^$/q; /^(model name|flags|Features|CPU implementer|CPU part|cpu|isa)[[:space:]]*:/p' /proc/cpuinfo
  fi
}

compute_checksum() { cksum | cut -d ' ' -f 1; }

# An archive of the loaded classes halves the start. A training run makes it. From Java 25 it is an ahead-of-time cache,
# which also tells the JIT which methods will be hot. The JVM checks neither the jars' content nor the processor, so the
# name does. Installations and machines that share a cache directory each have a prefix of their own.
archive_prefix=classes-$(compute_checksum <<<"$(command -v "$java") $jar $(describe_processor)")
archive=$cache/$archive_prefix-$(compute_checksum <<<"$(describe_build)")

# Texts of the sample's sentences, enough of them for the hot methods to show.
training_texts() {
  cat "$home"/data-sample/corpus/*/*.txt | tr -d '"\\\r' | tr '.\t' '\n ' | awk 'NF { sentences[n++] = $0 } END {
    for (text = 0; text < 3000; text++) {
      printf "{\"id\": \"%d\", \"text\": \"", text
      for (i = 0; i < 12; i++) printf "%s. ", sentences[int(rand() * n)]
      print "\"}"
    }
  }'
}

# Training takes longer than a small job, so it waits in the background until this run has answered.
# Its result goes elsewhere, because writing a result would bring back a cache folder that was deleted meanwhile.
train() {
  local scratch flag=ArchiveClassesAtExit extension=jsa
  while kill -0 $$; do sleep 1; done
  if [[ $("$java" -XX:+PrintFlagsFinal -version) == *AOTCacheOutput* ]]; then flag=AOTCacheOutput extension=aot; fi
  scratch=$(mktemp -d)
  training_texts >"$scratch/texts.jsonl" || true
  nice "$java" "${options[@]}" "-XX:$flag=$1/archive" -cp "$class_path" dev.docsim.cli.Main \
    neighbors "$scratch/texts.jsonl" --output "$scratch/result" || true
  rm -rf "$scratch"
  # If that failed, an empty archive keeps every later run from trying again.
  touch "$1/archive"
  # This installation's earlier archives are superseded. Others that go unused belong to removed installations.
  find "$cache" -maxdepth 1 -type f -name 'classes-*' \( -name "$archive_prefix-*" -o -atime +30 \) -delete || true
  mv "$1/archive" "$archive.$extension"
  rm -r "$1"
}

if [[ -f $archive.aot ]]; then
  [[ -s $archive.aot ]] && options+=(-XX:AOTCache="$archive.aot")
elif [[ -f $archive.jsa ]]; then
  [[ -s $archive.jsa ]] && options+=(-XX:SharedArchiveFile="$archive.jsa")
elif [[ ${1:--} != -* ]]; then
  # The folder lets only one run train. An old one is left from a training that was cut off.
  find "$archive.training" -maxdepth 0 -mmin +60 -exec rm -rf {} + 2>/dev/null || true
  if mkdir -p "$cache" 2>/dev/null && mkdir "$archive.training" 2>/dev/null; then
    (train "$archive.training" </dev/null &>/dev/null &)
  fi
fi

# Only now, because the JVM cannot make its cache from a training run that has loaded the module.
options+=(-Ddocsim.loadVectorModule=true)
[[ -n ${DOCSIM_HEAP:-} ]] && options+=("-Xmx$DOCSIM_HEAP")
[[ -t 1 ]] && options+=(-Ddocsim.terminal.out=true)
[[ -t 2 ]] && options+=(-Ddocsim.terminal.err=true)

# The JVM starts by announcing the directives, and no flag turns that off.
without_notice() {
  trap '' INT TERM
  local line
  while IFS= read -r line; do
    [[ $line == *'compiler directives added' ]] && break
    printf '%s\n' "$line"
  done
  exec cat
}

# shellcheck disable=SC2086
exec "$java" "${options[@]}" ${DOCSIM_JAVA_OPTS:-} -cp "$class_path" dev.docsim.cli.Main "$@" 2> >(without_notice >&2)
