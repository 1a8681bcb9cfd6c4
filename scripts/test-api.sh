#!/bin/sh
# Compares the stable API of what mvn package has built with the last release's, and fails on a break that
# config/stable-api.txt does not accept. That release is in no Maven repository, so it is built from the git history,
# once on each machine.
set -eu
release=ebb740cdb145f9036f46de9d798c8dcb7f8602a1
japicmp=0.24.2
cd "$(dirname -- "$0")/.."
cache=${XDG_CACHE_HOME:-$HOME/.cache}/kubesim
baseline=$cache/release-$release
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# jars ROOT
jars() {
  for module in sim-runtime sim-apiserver sim-controllers sim-fabric8 sim-engine sim-junit sim-jmh; do
    ls "$1/$module/target/$module"-*[0-9T].jar
  done
}

# Joins the lines of its input as japicmp wants them.
list() { paste -s -d ';' -; }

if [ ! -d "$baseline" ]; then
  # A shallow clone lacks the commit.
  git cat-file -e "$release" 2>/dev/null || git fetch -q --depth 1 origin "$release"
  mkdir -p "$scratch/source" "$scratch/jars" "$cache"
  git archive "$release" | tar -x -C "$scratch/source"
  (cd "$scratch/source" && mvn -B -q -Dquick -Dmaven.test.skip package -pl sim-junit,sim-jmh -am)
  jars "$scratch/source" | while read -r jar; do cp "$jar" "$scratch/jars"; done
  mv "$scratch/jars" "$baseline"
fi

mvn -B -q -N dependency:copy -DoutputDirectory="$scratch" \
  -Dartifact="com.github.siom79.japicmp:japicmp:$japicmp:jar:jar-with-dependencies"
java -XX:TieredStopAtLevel=1 -jar "$scratch"/japicmp-*.jar --old "$(printf '%s\n' "$baseline"/*.jar | list)" \
  --new "$(jars . | list)" --include "$(grep '^dev' config/stable-api.txt | list)" --include-exclusively \
  --exclude "$(sed -n 's/^except //p' config/stable-api.txt | list)" --ignore-missing-classes --no-annotations \
  --only-incompatible --error-on-binary-incompatibility --error-on-source-incompatibility
echo 'api: ok'
