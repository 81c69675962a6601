name: Tests and wheels

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  tests:
    runs-on: ubuntu-latest
    timeout-minutes: 120
    # .ci/run installs Debian's packages of the browser and of Caddy.
    container:
      image: debian:12
      options: --init --shm-size=2g
    env:
      DEBIAN_FRONTEND: noninteractive
      LANG: C.UTF-8
    steps:
      - name: Install git, so that the checkout is a clone
        run: |
          apt-get update
          apt-get install -y ca-certificates git
          git config --system --add safe.directory '*'
      - uses: actions/checkout@v6
        with:
          fetch-depth: 0
          persist-credentials: false
      - run: .ci/run

  # pyproject.toml says which wheels are built. .ci/check_wheel.py tries each of them.
  wheels:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, ubuntu-24.04-arm, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - run: python -m pip install cibuildwheel==4.4.0
      - run: python -m cibuildwheel --output-dir wheelhouse
      - uses: actions/upload-artifact@v6
        with:
          name: wheels-${{ matrix.os }}
          path: wheelhouse/*.whl
          if-no-files-found: error

  image:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - run: docker build --tag gamenight .
      - name: It gets healthy, backs up, and stops cleanly
        run: |
          docker run --detach --name gamenight --health-interval 2s gamenight
          timeout 90 sh -c 'until docker ps --quiet --filter health=healthy | grep -q .; do sleep 1; done'
          docker exec gamenight gamenight data backup
          docker stop gamenight
          test "$(docker inspect --format '{{.State.ExitCode}}' gamenight)" = 0
