name: cardgen check
description: Check card decks, annotate the pull request with their problems, and attach a release to a tag.
branding:
  icon: layers
  color: purple

inputs:
  path:
    description: The decks to check, one path a line. Each is a deck, a folder of decks or a card list.
    default: .
  strict:
    description: Fail on warnings too.
    default: "false"
  render:
    description: Also lay the cards out, to find overflow, missing glyphs and art of low resolution.
    default: "false"
  root:
    description: Let the decks read files anywhere under this folder.
    default: ""
  lang:
    description: Check the decks with this translation laid over them.
    default: ""
  sarif-file:
    description: Also write the problems to this file, for code scanning.
    default: ""
  release:
    description: The deck to release once the checks pass. On a tag, its zip is attached to that tag's release.
    default: ""
  release-options:
    description: Further options for `cardgen release`, such as `--lang all`.
    default: ""
  token:
    description: The token that attaches the zip. It needs `contents` set to `write`.
    default: ${{ github.token }}

outputs:
  zip:
    description: The path of the release's zip.
    value: ${{ steps.check.outputs.zip }}

runs:
  using: composite
  steps:
    - id: python
      uses: actions/setup-python@v6
      with:
        python-version: "3.12"
        update-environment: false

    - id: install
      name: Install cardgen
      shell: bash
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
        RENDER: ${{ inputs.render }}
        RELEASE: ${{ inputs.release }}
      run: |
        venv="$RUNNER_TEMP/cardgen"
        "$PYTHON" -m venv "$venv"
        bin="$venv/bin"
        if [ "$RUNNER_OS" = Windows ]; then bin="$venv/Scripts"; fi
        "$bin/python" -m pip install --quiet --disable-pip-version-check "$GITHUB_ACTION_PATH"
        if { [ "$RENDER" = true ] || [ -n "$RELEASE" ]; } && [ "$RUNNER_OS" = Linux ]; then
          sudo apt-get update -qq
          sudo apt-get install -qq libpango-1.0-0 libpangoft2-1.0-0 libharfbuzz-subset0
        fi
        echo "cardgen=$bin/cardgen" >> "$GITHUB_OUTPUT"

    - id: check
      name: Check the decks, and release one
      shell: bash
      env:
        CARDGEN: ${{ steps.install.outputs.cardgen }}
        DECK_PATHS: ${{ inputs.path }}
        STRICT: ${{ inputs.strict }}
        RENDER: ${{ inputs.render }}
        DECK_ROOT: ${{ inputs.root }}
        DECK_LANG: ${{ inputs.lang }}
        SARIF_FILE: ${{ inputs.sarif-file }}
        RELEASE: ${{ inputs.release }}
        RELEASE_OPTIONS: ${{ inputs.release-options }}
        GH_TOKEN: ${{ inputs.token }}
      run: |
        arguments=(--editions)
        if [ "$STRICT" = true ]; then arguments+=(--strict); fi
        if [ "$RENDER" = true ]; then arguments+=(--render); fi
        if [ -n "$DECK_ROOT" ]; then arguments+=(--root "$DECK_ROOT"); fi
        if [ -n "$DECK_LANG" ]; then arguments+=(--lang "$DECK_LANG"); fi
        arguments+=(--)
        while IFS= read -r path; do
          if [ -n "$path" ]; then arguments+=("$path"); fi
        done <<< "$DECK_PATHS"
        if [ -n "$SARIF_FILE" ]; then
          # A deck with problems still gives a log, and fails in the run below.
          "$CARDGEN" check --format sarif "${arguments[@]}" > "$SARIF_FILE" || [ -s "$SARIF_FILE" ]
        fi
        "$CARDGEN" check --format github "${arguments[@]}"
        if [ -z "$RELEASE" ]; then exit 0; fi

        read -r -a options <<< "$RELEASE_OPTIONS"
        if [ -n "$DECK_ROOT" ]; then options+=(--root "$DECK_ROOT"); fi
        folder="$(mktemp -d)"
        "$CARDGEN" release --output "$folder" "${options[@]}" -- "$RELEASE"
        zips=("$folder"/*/*.zip)
        echo "zip=${zips[0]}" >> "$GITHUB_OUTPUT"
        if [ "$GITHUB_REF_TYPE" = tag ]; then
          gh release view "$GITHUB_REF_NAME" > /dev/null 2>&1 || gh release create "$GITHUB_REF_NAME" --verify-tag --notes ""
          gh release upload "$GITHUB_REF_NAME" "${zips[0]}" --clobber
        fi
