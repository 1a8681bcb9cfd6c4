#!/bin/sh
# Follows docs/getting-started.md as a new user would: outside the checkout, with no kubesim in the Maven repository.
# It tries the last commit, from a clone and from the archive that the clone builds.
set -eu
source=$(CDPATH='' cd -P -- "$(dirname -- "$0")/.." && pwd)
scratch=$(cd -P "$(mktemp -d)" && pwd)
trap 'rm -rf "$scratch"' EXIT

# Everybody else's libraries are borrowed, to save downloading them again.
mkdir -p "$scratch/m2/dev"
for group in "$HOME"/.m2/repository/* "$HOME"/.m2/repository/dev/*; do
  name=${group#"$HOME"/.m2/repository/}
  [ "$name" = dev ] || [ "$name" = dev/kubesim ] || [ ! -e "$group" ] || ln -s "$group" "$scratch/m2/$name"
done
export MAVEN_OPTS="-Dmaven.repo.local=$scratch/m2"

# expect STATUS TEXT COMMAND...
expect() {
  status=$1 text=$2 found=0
  shift 2
  "$@" >"$scratch/out" 2>&1 || found=$?
  if [ "$found" != "$status" ] || ! grep -qF -- "$text" "$scratch/out"; then
    tail -60 "$scratch/out" >&2
    printf 'first run: %s: expected status %s and "%s", found status %s\n' "$*" "$status" "$text" "$found" >&2
    exit 1
  fi
  printf 'first run: ok: %s\n' "$*"
}

# Takes the command, in a copy of the example.
catch_replay_and_fix() {
  expect 0 'BUILD SUCCESS' mvn -B compile dependency:copy-dependencies
  expect 1 'FAILED banner: check "one-banner"' "$1" run banner.yaml
  [ -s target/kubesim/report/index.html ]
  expect 1 'The trace is identical' "$1" replay target/kubesim/banner-*.json
  reconciler=src/main/java/com/example/ShopReconciler.java
  sed 's/withGenerateName(name)/withName(name)/' $reconciler >fixed && mv fixed $reconciler
  expect 0 'BUILD SUCCESS' mvn -B compile
  expect 0 'HELD banner: 200 runs' "$1" run banner.yaml
}

git clone -q "file://$source" "$scratch/my clone"
cd "$scratch/my clone"
expect 0 'BUILD SUCCESS' mvn -B -Prelease -Dquick -Dmaven.test.skip install
tar -xzf distribution/target/kubesim-*.tar.gz -C "$scratch"

cp -R examples/shop-operator "$scratch/from the clone"
cd "$scratch/from the clone"
catch_replay_and_fix "$scratch/my clone/kubesim"
cp target/kubesim/banner-*.json src/test/scenarios
expect 0 'Tests run: 3, Failures: 0, Errors: 0' mvn -B verify

rm -rf "$scratch/my clone" "$scratch/m2/dev/kubesim"
cd "$scratch"/kubesim-*
kubesim=$PWD/bin/kubesim
cp -R repository/. "$scratch/m2"
cd examples/shop-operator
catch_replay_and_fix "$kubesim"
expect 0 'for com.example.ShopOperator (Shop)' "$kubesim" init
expect 0 'HELD first' "$kubesim" run src/test/scenarios/first.yaml --runs 20
expect 0 'Tests run: 3, Failures: 0, Errors: 0' mvn -B verify -Djunit.version=6.1.3
expect 0 'reconciles' mvn -B -Pbenchmark compile exec:exec -Djmh.options='-wi 0 -i 1 -r 1s'
