name: Build

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-latest, macos-latest, windows-latest]
        include:
          # Ubuntu ships Chromium only as a snap, which the browser tests cannot drive.
          - system: ubuntu-latest
            container: rust:1.95-bookworm
    runs-on: ${{ matrix.system }}
    container: ${{ matrix.container }}
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      - uses: Swatinem/rust-cache@v2
      - name: Test everything
        if: runner.os == 'Linux'
        run: ./dev test
      - name: Test what needs no X server
        if: runner.os != 'Linux'
        run: cargo test --workspace --locked
      - name: Bundle
        run: ./dev package
      - uses: actions/upload-artifact@v4
        with:
          name: vitrine-${{ runner.os }}
          if-no-files-found: error
          path: |
            target/release/bundle/deb/*.deb
            target/release/bundle/dmg/*.dmg
            target/release/bundle/nsis/*.exe
