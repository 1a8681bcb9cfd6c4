#!/bin/sh
# Tests ./kubesim in a scratch checkout, with stand-ins for Maven and the JDK.
set -eu
source=$(CDPATH='' cd -P -- "$(dirname -- "$0")/.." && pwd)
scratch=$(cd -P "$(mktemp -d)" && pwd)
trap 'rm -rf "$scratch"' EXIT
root="$scratch/my checkout"
mkdir -p "$root/scripts" "$root/sim-cli/src/main" "$scratch/my jdk/bin" "$scratch/bin" "$scratch/work"
cp "$source/kubesim" "$root"
cp "$source/scripts/find-jdk.sh" "$root/scripts"
touch "$root/pom.xml" "$root/sim-cli/src/main/A.java" "$root/sim-cli/src/main/B.java" "$scratch/builds"

echo 'JAVA_VERSION="25.0.1"' >"$scratch/my jdk/release"
cat >"$scratch/my jdk/bin/java" <<'SCRIPT'
#!/bin/sh
while [ "$1" != dev.kubesim.cli.Main ]; do shift; done
shift
printf '[%s]' "$PWD" "$@"
exit "${JAVA_STATUS:-0}"
SCRIPT
cp "$scratch/my jdk/bin/java" "$scratch/my jdk/bin/javac"
cat >"$scratch/bin/mvn" <<'SCRIPT'
#!/bin/sh
echo "$JAVA_HOME" | tee -a ../builds
sleep "${MVN_SECONDS:-0}"
mkdir -p sim-cli/target scenarios/target/lib
touch sim-cli/target/kubesim-cli.jar
exit "${MVN_STATUS:-0}"
SCRIPT
chmod +x "$scratch/my jdk/bin/"* "$scratch/bin/mvn"
ln -s "../my checkout/kubesim" "$scratch/bin/first"
ln -s "$scratch/bin/first" "$scratch/bin/kubesim"
ln -s "../my jdk/bin/java" "$scratch/bin/java"
unset JAVA_HOME
PATH=$scratch/bin:$PATH
cd "$scratch/work"

expect() {
  [ "$2" = "$3" ] || { printf 'launcher: %s: expected %s, found %s\n' "$1" "$2" "$3" >&2 && exit 1; }
}
builds() { grep -c 'my jdk$' "$scratch/builds"; }
status() { env "$@" kubesim >/dev/null 2>&1 && echo 0 || echo $?; }
# Backdating makes the next edit newer than the build, even where times are in whole seconds.
age() { find "$root" -exec touch -t 202001010000 {} +; }

expect 'arguments and folder' "[$scratch/work][run][a b][][*]" "$(kubesim run 'a b' '' '*' 2>/dev/null)"
expect "the program's exit status" 1 "$(status JAVA_STATUS=1)"
expect 'builds with nothing changed' 1 "$(builds)"

age && rm "$root/sim-cli/src/main/B.java"
expect 'exit status of a failed build' 3 "$(status MVN_STATUS=1)"
expect 'exit status of the next build' 0 "$(status)"
expect 'builds after a deletion and a failure' 3 "$(builds)"

age && touch "$root/pom.xml"
ln -s "$(sh -c 'echo $$')" "$root/target/launcher/lock"
status MVN_SECONDS=1 >one &
status MVN_SECONDS=1 >two
wait
expect 'two at once, past an abandoned lock' '0 0 4' "$(cat one) $(cat two) $(builds)"

mkdir old && cp -R "$scratch/my jdk/bin" old && echo 'JAVA_VERSION="1.8.0_402"' >old/release
expect 'an old JAVA_HOME' "$scratch/my jdk" "$(JAVA_HOME=old sh "$root/scripts/find-jdk.sh")"
echo 'JAVA_VERSION="27"' >old/release
expect 'an untested JAVA_HOME' "$scratch/my jdk" "$(JAVA_HOME=old sh "$root/scripts/find-jdk.sh")"
expect 'exit status on Windows' 2 "$(status OS=Windows_NT)"
echo 'launcher: ok'
