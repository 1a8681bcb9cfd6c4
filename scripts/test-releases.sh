#!/bin/sh
# Tries what mvn verify has built on the oldest Java, and on the oldest and the newest fabric8, that the manual promises.
# Its argument is the java command of a Java 17.
set -eu
java17=$1
cd "$(dirname -- "$0")/.."
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

fail() {
  printf 'releases: %s\n' "$1" >&2
  exit 1
}

# The modules that come before have no such test, so Maven cannot be told to insist on one. Its report must show it.
extension() {
  reports=sim-fabric8/target/surefire-reports
  rm -rf "$reports"
  mvn -B test -Dquick -Dmaven.main.skip -pl sim-fabric8 -am -Dtest='EnableKubesimTest*' \
    -Dsurefire.failIfNoSpecifiedTests=false "$@"
  grep -qs '<testcase ' "$reports"/TEST-*EnableKubesimTest*.xml || fail "no test ran with $*"
}

simulation() {
  cat >"$scratch/pom.xml" <<POM
<project>
  <modelVersion>4.0.0</modelVersion>
  <groupId>example</groupId><artifactId>releases</artifactId><version>1</version>
  <dependencies>
    <dependency><groupId>io.fabric8</groupId><artifactId>kubernetes-client</artifactId><version>$1</version></dependency>
  </dependencies>
</project>
POM
  mvn -B -q -f "$scratch/pom.xml" dependency:copy-dependencies -DoutputDirectory="$scratch/$1"
  version=$1
  set -- --classpath "scenarios/target/classes:$scratch/$version/*:scenarios/target/lib/josdk-5.2.3/*" --out "$scratch/out"
  ./kubesim run scenarios/catalogue/fixed/missed-delete.yaml --runs 20 "$@"
  status=0
  ./kubesim run scenarios/catalogue/broken/missed-delete.yaml --fail-fast "$@" >/dev/null || status=$?
  [ "$status" = 1 ] || fail "on fabric8 $version, the broken sample exited with $status"
}

extension "-Djvm=$java17"
grep -qs 'name="java.specification.version" value="17"' "$reports"/TEST-*.xml || fail "$java17 is not Java 17"
extension -Dfabric8.version=7.3.1
extension -Dfabric8.version=8.0.0 -Djackson.version=2.22.4
simulation 7.3.1
simulation 8.0.0
echo 'releases: ok'
