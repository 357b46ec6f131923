# Reruns the pipeline and puts the metric diff in the job's summary. It uses no secret and writes
# nothing to the repository, so it is safe on pull requests from forks.
name: metrics

on:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read

concurrency:
  group: metrics-${{ github.ref }}
  cancel-in-progress: true

jobs:
  diff:
    runs-on: ubuntu-latest
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@v6
        with:
          fetch-depth: 0
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.14"
          cache: pip
          cache-dependency-path: requirements.*
      - uses: actions/cache@v5
        with:
          path: |
            ~/.cache/huggingface
            .dvc/cache
          key: heedful-${{ hashFiles('dvc.lock', 'params.yaml', 'pipeline/**/*.py') }}
          restore-keys: heedful-
      - name: Install
        run: |
          pip install --quiet --requirement requirements.txt
          if [ -L pipeline/heedful ]; then heedful init .; fi
      - name: Run the pipeline
        run: dvc repro
      - name: Compare with the base
        env:
          BASE: ${{ github.event.pull_request.base.sha || github.event.before }}
        shell: bash
        run: heedful diff "$BASE" --fail-on-regression | tee -a "$GITHUB_STEP_SUMMARY"
