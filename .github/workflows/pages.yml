# Publishes the site. In the repository's settings, set the source of Pages to "GitHub Actions".
name: Pages

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

# A deployment that has begun is left to finish.
concurrency:
  group: pages
  cancel-in-progress: false

jobs:
  build:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - name: Unpack packages among the pinned tools, since their licences are read from there
        run: echo "CONDA_PKGS_DIRS=$HOME/.cache/kernelpad/packages" >>"$GITHUB_ENV"
      - name: Keep the pinned tools
        uses: actions/cache@v4
        with:
          path: |
            ~/.cache/kernelpad/*
            !~/.cache/kernelpad/ccache
          key: tools-${{ hashFiles('env/*') }}
      - name: Keep compiled objects
        uses: actions/cache@v4
        with:
          path: ~/.cache/kernelpad/ccache
          key: ccache-${{ github.sha }}
          restore-keys: ccache-
      - run: ./dev package site
      - run: mkdir build/site && tar -xf build/packages/*-site.tar.gz -C build/site --strip-components 1
      - uses: actions/upload-pages-artifact@v4
        with:
          path: build/site

  deploy:
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v4
