name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  checks-and-hassfest:
    uses: ./.github/workflows/ci.yml

  publish:
    needs: checks-and-hassfest
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - run: scripts/build-release "$GITHUB_REF_NAME"
      - run: gh release create "$GITHUB_REF_NAME" dist/hypercolor.zip --verify-tag --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}

  # HACS installs from a release's zip, so it is asked once there is one.
  hacs:
    needs: publish
    runs-on: ubuntu-latest
    steps:
      - uses: hacs/action@main
        with:
          category: integration
