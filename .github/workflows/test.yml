name: Test

on:
  push:
  pull_request:
  workflow_dispatch:
    inputs:
      publish:
        description: Publish the web page to GitHub Pages
        type: boolean
        default: false

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    # Debian as root, so that scripts/setup can install whatever the tests need.
    container:
      image: rust:1.95.0-bookworm
      options: --init --shm-size=1g
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      - run: make test
      - name: Keep the zip and the floppy image
        uses: actions/upload-artifact@v4
        with:
          name: board-warfare
          path: |
            dist/bw-*.zip
            dist/bw.img
          if-no-files-found: error
      - if: inputs.publish
        run: make web
      - if: inputs.publish
        uses: actions/upload-pages-artifact@v3
        with:
          path: dist/web

  publish:
    if: inputs.publish
    needs: test
    runs-on: ubuntu-latest
    concurrency: pages
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v4
