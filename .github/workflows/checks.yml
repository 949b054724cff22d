name: Checks

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  everything:
    name: Lint and all tests on Debian
    runs-on: ubuntu-latest
    container: python:3.11-bookworm  # .ci/run installs Debian's Chromium, which Ubuntu has only as a snap
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v4
      - run: bash .ci/run

  plain:
    name: Plain tests on ${{ matrix.os }}
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.13"
      # With CI=true a skipped test fails, and here those that need Linux, a C compiler or Chromium must skip.
      - run: CI=false python run.py test
        shell: bash
