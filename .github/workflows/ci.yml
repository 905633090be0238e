name: Test and package

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

defaults:
  run:
    shell: bash

jobs:
  test-linux:
    name: Every test, on Linux
    runs-on: ubuntu-24.04
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 24
      - name: Get micromamba, which fetches Node for the tests under Wine
        uses: mamba-org/setup-micromamba@v2
      - name: Build, lint and test, as root because the tests mount filesystems
        run: sudo env "PATH=$PATH" .ci/run
      - if: failure()
        uses: actions/upload-artifact@v4
        with:
          name: test-results
          path: test-results

  # Most tests need Linux's mounts and tools. These are the rest, among them the real back end's contract.
  test-elsewhere:
    name: Portable tests, on ${{ matrix.os }}
    strategy:
      fail-fast: false
      matrix:
        os: [macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 24
      - run: npm run test:portable
      - name: Install the command line, and scan with it
        run: |
          npm install --global "./$(npm pack --silent)"
          stowage scan docs --state-dir "$RUNNER_TEMP/state"
          stowage ls docs --state-dir "$RUNNER_TEMP/state" | grep install.md

  package:
    name: Package ${{ matrix.targets }}
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-24.04, targets: AppImage deb }
          - { os: macos-latest, targets: dmg }
          - { os: windows-latest, targets: nsis }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 24
      - run: npm run package -- ${{ matrix.targets }} "--config.extraMetadata.homepage=$GITHUB_SERVER_URL/$GITHUB_REPOSITORY"
      - uses: actions/upload-artifact@v4
        with:
          name: stowage-${{ runner.os }}
          path: |
            release/*.AppImage
            release/*.deb
            release/*.dmg
            release/*.exe
          if-no-files-found: error
