# One search over four runners. Copy this to .github/workflows, and set the repository variable KUBESIM_ARCHIVE to the
# address of kubesim's archive.
name: kubesim
on:
  workflow_dispatch:
  schedule:
    - cron: "17 3 * * *"
permissions:
  contents: read
env:
  ARCHIVE: ${{ vars.KUBESIM_ARCHIVE }}
defaults:
  run:
    shell: bash

jobs:
  search:
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-java@v4
        with: {distribution: temurin, java-version: 25, cache: maven}
      - name: Get kubesim, and build the operator
        run: |
          curl -fsSL "$ARCHIVE" | tar -xz -C "$RUNNER_TEMP" --strip-components=1
          mkdir -p ~/.m2 && cp -R "$RUNNER_TEMP/repository" ~/.m2
          mvn -B -q compile dependency:copy-dependencies
      - name: Search
        # The merge gives the verdict, and names a shard that left no file.
        continue-on-error: true
        run: >
          "$RUNNER_TEMP/bin/kubesim" run src/test/scenarios --runs 100000 --seed ${{ github.run_number }} --jobs 2
          --shard ${{ matrix.shard }}/4 --out shard
      - uses: actions/upload-artifact@v4
        with:
          name: shard-${{ matrix.shard }}
          path: shard

  merge:
    needs: search
    if: ${{ !cancelled() }}
    runs-on: ubuntu-latest
    steps:
      - uses: actions/setup-java@v4
        with: {distribution: temurin, java-version: 25}
      - uses: actions/download-artifact@v4
        with: {pattern: shard-*, path: shards}
      - name: Merge
        run: |
          curl -fsSL "$ARCHIVE" | tar -xz -C "$RUNNER_TEMP" --strip-components=1
          "$RUNNER_TEMP/bin/kubesim" merge shards --out merged
      - if: ${{ !cancelled() }}
        run: cat merged/report/summary.md >>"$GITHUB_STEP_SUMMARY"
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v4
        with: {name: kubesim-report, path: merged}
