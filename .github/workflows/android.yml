name: Android

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    env:
      PYTHONFORANDROID_PREREQUISITES_INSTALL_INTERACTIVE: 0
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.14"
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: "17"
      - name: Install the build tools
        run: |
          sudo apt-get update
          sudo apt-get install -y autoconf automake autopoint cmake gettext libffi-dev libltdl-dev libssl-dev \
            libtool pkg-config zlib1g-dev
          python -m venv "$RUNNER_TEMP/venv"
          "$RUNNER_TEMP/venv/bin/pip" install buildozer==1.6.0 legacy-cgi setuptools "cython<3.1"
      - name: Restore the signing key, if there is one
        env:
          KEYSTORE: ${{ secrets.ANDROID_DEBUG_KEYSTORE }}
        run: |
          mkdir -p "$RUNNER_TEMP/android"
          echo "ANDROID_USER_HOME=$RUNNER_TEMP/android" >> "$GITHUB_ENV"
          if [ -n "$KEYSTORE" ]; then
            base64 --decode <<< "$KEYSTORE" > "$RUNNER_TEMP/android/debug.keystore"
          fi
      - name: Build
        env:
          APP_ANDROID_ACCEPT_SDK_LICENSE: "True"
        run: |
          # shellcheck source=/dev/null
          source "$RUNNER_TEMP/venv/bin/activate"
          buildozer android debug
          mv bin/*.apk hexsight.apk
      - uses: actions/upload-artifact@v4
        with:
          name: apk
          path: hexsight.apk
          if-no-files-found: error

  publish:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    env:
      GH_TOKEN: ${{ github.token }}
      GH_REPO: ${{ github.repository }}
    steps:
      - uses: actions/download-artifact@v5
        with:
          name: apk
      - name: Attach the package to the tag's release
        run: |
          gh release view "$GITHUB_REF_NAME" > /dev/null || gh release create "$GITHUB_REF_NAME" --generate-notes
          gh release upload "$GITHUB_REF_NAME" hexsight.apk --clobber
