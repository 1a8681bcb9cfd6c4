#!/bin/sh
# Follows docs/getting-started.md as a new user would: outside the checkout, on Java 17, with no kubesim in the Maven
# repository. It tries the last commit, from a clone and from the archive that the clone builds.
# Its argument is the home folder of a JDK 17, and gradle must be on PATH.
set -eu
source=$(CDPATH='' cd -P -- "$(dirname -- "$0")/.." && pwd)
scratch=$(cd -P "$(mktemp -d)" && pwd)
trap 'rm -rf "$scratch"' EXIT
plugin=dev.kubesim:kubesim-maven-plugin:0.1.0-SNAPSHOT
reconciler=src/main/java/com/example/ShopReconciler.java

# The JDK 25 may be in none of the usual folders. Each tool has its own way of being told, and stays on 17 itself.
JAVA25_HOME=$(sh "$source/scripts/find-jdk.sh")
export JAVA25_HOME JAVA_HOME="$1" PATH="$1/bin:$PATH:$JAVA25_HOME/bin"
export MAVEN_OPTS="-XX:TieredStopAtLevel=1 -XX:+UseSerialGC -Dmaven.repo.local=$scratch/m2"
export GRADLE_USER_HOME="${XDG_CACHE_HOME:-$HOME/.cache}/kubesim/gradle-home"
mkdir -p "$GRADLE_USER_HOME"
cat >"$GRADLE_USER_HOME/gradle.properties" <<PROPERTIES
org.gradle.daemon=false
org.gradle.jvmargs=-XX:TieredStopAtLevel=1 -XX:+UseSerialGC
org.gradle.java.installations.paths=$JAVA25_HOME
systemProp.maven.repo.local=$scratch/m2
PROPERTIES

# Everybody else's libraries are borrowed, to save downloading them again.
mkdir -p "$scratch/m2/dev"
for group in "$HOME"/.m2/repository/* "$HOME"/.m2/repository/dev/*; do
  name=${group#"$HOME"/.m2/repository/}
  [ "$name" = dev ] || [ "$name" = dev/kubesim ] || [ ! -e "$group" ] || ln -s "$group" "$scratch/m2/$name"
done

# expect STATUS TEXT COMMAND...
expect() {
  status=$1 text=$2 found=0 began=$(date +%s)
  shift 2
  "$@" >"$scratch/out" 2>&1 || found=$?
  if [ "$found" != "$status" ] || ! grep -qF -- "$text" "$scratch/out"; then
    tail -60 "$scratch/out" >&2
    printf 'first run: %s: expected status %s and "%s", found status %s\n' "$*" "$status" "$text" "$found" >&2
    exit 1
  fi
  printf 'first run: ok in %s s: %s\n' $(($(date +%s) - began)) "$*"
}

# project ROOT NAME: goes to a new copy of the example that is in ROOT.
project() {
  cp -R "$1/examples/shop-operator" "$scratch/$2"
  cd "$scratch/$2"
}

# find_with_the_plugin ROOT NAME MAVEN: in a project that has no scenario and no word of kubesim.
find_with_the_plugin() {
  project "$1" "$2"
  rm -r src/test banner.yaml ./*.gradle
  sed -e '/part 1 of 2/,/<\/dependency>/d' -e '/part 2 of 2/,/<\/plugin>/d' -e '/<profiles>/,/<\/profiles>/d' \
    -e '/kubesim/d' "$1/examples/shop-operator/pom.xml" >pom.xml
  expect 0 'for com.example.ShopOperator (Shop)' "$3" -B "$plugin:init"
  expect 1 'FAILED first: check "duplicate-children"' "$3" -B "$plugin:run"
  [ -s target/kubesim/report/index.html ]
  expect 1 'The trace is identical' "$3" -B "$plugin:replay" -Dkubesim.scenarios="$(echo target/kubesim/first-*.json)"
}

# find_with_gradle ROOT NAME COMMAND
find_with_gradle() {
  project "$1" "$2"
  rm -r pom.xml banner.yaml src/test/scenarios src/test/java/com/example/ShopTest.java
  expect 0 'for com.example.ShopOperator (Shop)' "$3" init
  expect 1 'FAILED first: check "duplicate-children"' gradle test
  [ -s "$(echo build/kubesim/first-*.html)" ]
  [ ! -e target ]
}

clone="$scratch/my clone"
git clone -q "file://$source" "$clone"
cd "$clone"
expect 0 'BUILD SUCCESS' mvn -B -Prelease -Dquick -Dmaven.test.skip install
for module in sim-apiserver sim-engine; do
  jar=$(echo "$module/target/$module"-*[0-9T].jar)
  expect 0 'META-INF/THIRD-PARTY-LICENSES.txt' jar --list --file "$jar"
  expect 0 "dev.kubesim.${module#sim-}@" jar --describe-module --file "$jar"
done
tar -xzf distribution/target/kubesim-*.tar.gz -C "$scratch"
expect 0 'Steps that matter' ./kubesim tour
find_with_the_plugin "$clone" 'maven, from the clone' mvn
find_with_gradle "$clone" 'gradle, from the clone' "$clone/kubesim"

# The manual's own bug is found and fixed, and its replay file is kept as a test.
project "$clone" 'the example'
expect 1 'FAILED banner: check "one-banner"' mvn -B "$plugin:run" -Dkubesim.scenarios=banner.yaml
cp target/kubesim/banner-*.json src/test/scenarios
sed 's/withGenerateName(name)/withName(name)/' "$clone/examples/shop-operator/$reconciler" >"$reconciler"
expect 0 'HELD banner: 200 runs' mvn -B "$plugin:run" -Dkubesim.scenarios=banner.yaml
expect 0 'Tests run: 3, Failures: 0, Errors: 0' mvn -B -Pcoverage verify
# shellcheck disable=SC2016 # The columns are awk's: the class, its missed lines and its covered lines.
expect 0 covered awk -F, '$3 == "ShopReconciler" && $9 > 4 * $8 { print "covered" }' target/site/jacoco/jacoco.csv

# The archive is tried with the wrapper's Maven, which is newer than Debian's.
mkdir -p "$scratch/wrapper/.mvn"
cp "$clone/mvnw" "$scratch/wrapper"
cp -R "$clone/.mvn/wrapper" "$scratch/wrapper/.mvn"
rm -rf "$clone" "$scratch/m2/dev/kubesim"
archive=$(echo "$scratch"/kubesim-*)
cp -R "$archive/repository/." "$scratch/m2"
find_with_the_plugin "$archive" 'maven, from the archive' "$scratch/wrapper/mvnw"
find_with_gradle "$archive" 'gradle, from the archive' "$archive/bin/kubesim"

cd "$archive/examples/shop-operator"
expect 0 'Tests run: 2, Failures: 0, Errors: 0' mvn -B verify -Djunit.version=6.1.3
expect 0 'reconciles' mvn -B -Pbenchmark compile exec:exec -Djmh.options='-wi 0 -i 1 -r 1s'
echo 'first run: ok'
