#!/bin/sh
# Prints the home folder of a JDK 25, or says how to get one and exits 2. The agent patches the JDK's internals, so no
# other release will do.
set -u
newer=

if [ "${OS:-}" = Windows_NT ]; then
  echo 'kubesim does not run on Windows; run it under WSL.' >&2
  exit 2
fi

# Reads the release file, because starting each JVM to ask would be slow.
try() {
  [ -x "$1/bin/java" ] && [ -x "$1/bin/javac" ] && [ -r "$1/release" ] || return 0
  while IFS='=' read -r key value || [ -n "$key" ]; do
    [ "$key" = JAVA_VERSION ] || continue
    major=${value#\"}
    major=${major%%[!0-9]*}
    if [ "${major:-0}" -eq 25 ]; then
      CDPATH='' cd -P -- "$1" && pwd
      exit
    elif [ "${major:-0}" -gt 25 ]; then
      newer=${newer:-$1}
    fi
  done <"$1/release"
}

[ -z "${JAVA_HOME:-}" ] || try "$JAVA_HOME"

rest=${PATH:-}:
while [ -n "$rest" ]; do
  java=${rest%%:*}/java
  rest=${rest#*:}
  [ -x "$java" ] || continue
  while [ -L "$java" ]; do
    link=$(readlink "$java")
    case $link in
      /*) java=$link ;;
      *) java=${java%/*}/$link ;;
    esac
  done
  try "${java%/*}/.."
done

user=${HOME:-/nonexistent}
for home in /usr/lib/jvm/* /usr/lib64/jvm/* /usr/java/* /opt/java/* /opt/*jdk* /usr/local/*jdk* \
  /Library/Java/JavaVirtualMachines/* "$user"/Library/Java/JavaVirtualMachines/* \
  /opt/homebrew/opt/openjdk*/libexec/openjdk.jdk /usr/local/opt/openjdk*/libexec/openjdk.jdk \
  /home/linuxbrew/.linuxbrew/opt/openjdk*/libexec "${SDKMAN_DIR:-$user/.sdkman}"/candidates/java/* \
  "$user"/.jdks/* "$user"/.gradle/jdks/* "$user"/.jbang/cache/jdks/* "$user"/.asdf/installs/java/* \
  "$user"/.local/share/mise/installs/java/*; do
  try "$home"
  try "$home/Contents/Home"
done

[ -z "$newer" ] || printf 'kubesim does not run on the newer JDK in %s.\n' "$newer" >&2
cat >&2 <<'TEXT'
kubesim needs a JDK 25, and found none in JAVA_HOME, on PATH or in the usual folders.
Get one in any of these ways:
  download   https://adoptium.net/temurin/releases/?version=25
  SDKMAN     sdk install java 25-tem
  macOS      brew install --cask temurin@25
If it is installed somewhere else, set JAVA_HOME to its folder.
TEXT
exit 2
