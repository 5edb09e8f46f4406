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
  licences:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      # Bevy builds Fira Mono in, and its crate lacks the licence.
      - uses: actions/checkout@v4
        with:
          repository: bevyengine/bevy
          ref: v0.19.0
          path: bevy
          sparse-checkout: assets/fonts
      - run: .ci/licences licences && cp bevy/assets/fonts/FiraMono-LICENSE licences/fonts/
      - uses: actions/upload-artifact@v4
        with:
          name: licences
          path: licences

  archive:
    needs: licences
    strategy:
      matrix:
        include:
          # The oldest on offer, so that the binary needs no newer C library than players have.
          - { runner: ubuntu-22.04, system: linux-x86_64, binary: downhill, format: tar.gz }
          - { runner: macos-latest, system: macos-arm64, binary: downhill, format: tar.gz }
          - { runner: windows-latest, system: windows-x86_64, binary: downhill.exe, format: zip }
    runs-on: ${{ matrix.runner }}
    defaults:
      run:
        shell: bash
    env:
      NAME: downhill-${{ matrix.system }}
      BINARY: ${{ matrix.binary }}
      FORMAT: ${{ matrix.format }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          name: licences
          path: ${{ env.NAME }}/licences
      - run: cargo build --release --locked
      - name: Run it from its folder, and pack that
        run: |
          cp -r "target/release/$BINARY" README.md docs LICENSE-* "$NAME"
          (cd "$NAME" && "./$BINARY" sim --turns 5)
          if [ "$FORMAT" = zip ]; then 7z a "$NAME.zip" "$NAME"; else tar -czf "$NAME.tar.gz" "$NAME"; fi
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ env.NAME }}
          path: ${{ env.NAME }}.${{ matrix.format }}

  draft:
    if: github.ref_type == 'tag'
    needs: archive
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          pattern: downhill-*
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --draft --verify-tag downhill-*
        env:
          GH_TOKEN: ${{ github.token }}
