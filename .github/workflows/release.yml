# Builds and tests the packages. For a tag such as v0.1.0, it also puts them in a draft release,
# which a maintainer then publishes.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    runs-on: ubuntu-24.04
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - name: Check the tag against the version
        if: github.ref_type == 'tag'
        run: |
          if ! grep -qF "project(kernelpad VERSION ${GITHUB_REF_NAME#v} " CMakeLists.txt; then
            echo "::error file=CMakeLists.txt::The version is not that of the tag $GITHUB_REF_NAME"
            exit 1
          fi
      # Without caches, so that nothing from an earlier run gets into a release.
      - run: ./dev test programs packages
      - uses: actions/upload-artifact@v4
        with:
          name: packages
          path: build/packages
          if-no-files-found: error

  draft:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          name: packages
      - run: sha256sum --check SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" ./* --draft --verify-tag --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
