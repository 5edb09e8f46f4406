# Builds an archive for each desktop when a version is tagged, and drafts a release.
# It is linted, and has never been run.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  archive:
    strategy:
      matrix:
        include:
          # The container has an old C library, so that the binary needs no newer one than players have.
          - { runner: ubuntu-latest, container: "rust:1-bookworm" }
          - { runner: macos-latest }
          - { runner: windows-latest }
    runs-on: ${{ matrix.runner }}
    container: ${{ matrix.container }}
    steps:
      - uses: actions/checkout@v6
      - run: ${{ runner.os == 'Windows' && 'python' || 'python3' }} tools/pack.py --out packed
      - uses: actions/upload-artifact@v7
        with:
          name: downhill-${{ runner.os }}
          path: packed

  draft:
    if: github.ref_type == 'tag'
    needs: archive
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          pattern: downhill-*
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --draft --verify-tag downhill-*
        env:
          GH_TOKEN: ${{ github.token }}
