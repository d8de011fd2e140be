name: Test
on:
  push:
    branches: [main]
  pull_request:
permissions:
  contents: read
concurrency:
  group: test-${{ github.ref }}
  cancel-in-progress: true
defaults:
  run:
    shell: bash
jobs:
  linux:
    runs-on: ubuntu-latest
    timeout-minutes: 240
    container:
      # Debian, since Ubuntu's Chromium is a snap. Privileged, since the full-disk tests mount a tmpfs.
      image: rust:1.95-bookworm
      options: --init --privileged --shm-size 2g
    steps:
      - uses: actions/checkout@v4
      # The checkout belongs to the runner's user, and scripts/test asks git for its files.
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - run: rustup component add clippy rustfmt
      - run: ./scripts/test

  others:
    strategy:
      fail-fast: false
      matrix:
        system: [macos-latest, windows-latest]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 120
    env:
      RUSTUP_TOOLCHAIN: "1.95"
      BATON_HOME: ${{ github.workspace }}/target/home
      BATON_MODELS: ${{ github.workspace }}/target/models
    steps:
      # Tests compare files byte for byte.
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --no-self-update
      - name: Test the UI
        working-directory: ui
        run: |
          npm ci
          npm run types
          npm test
      - name: Build both binaries, and triage the samples
        run: |
          cargo build --locked
          target/debug/baton triage --offline crates/app/assets/samples.csv
      # The package `baton` holds the black-box tests, which need Linux.
      - name: Test the crates
        run: |
          target/debug/baton model download
          cargo test --locked --workspace --exclude baton --no-fail-fast
