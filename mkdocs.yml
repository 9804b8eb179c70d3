# `make docs` builds the site into site/.
site_name: tictactoe-rs
site_description: Exact tic-tac-toe, gomoku and renju for Python
# Pages link to each other as files, so that the site opens without a server.
use_directory_urls: false
exclude_docs: |
  /*.py
  __pycache__/

theme:
  name: readthedocs
  # It would load a script from another site.
  highlightjs: false

# With --strict, each of these fails the build.
validation:
  omitted_files: warn
  absolute_links: warn
  unrecognized_links: warn
  anchors: warn

hooks: [docs/site_hooks.py]

plugins:
  - search
  - mkdocstrings:
      handlers:
        python:
          paths: [python]
          options:
            # Read the source and _native.pyi, so that nothing has to be compiled.
            allow_inspection: false
            extensions: [docs/site_hooks.py]
            filters: ["!^_"]
            inherited_members: true
            merge_init_into_class: true
            separate_signature: true
            show_signature_annotations: true
            show_attribute_values: false
            show_if_no_docstring: true
            show_source: false

nav:
  - Home: index.md
  - Tutorial: tutorial.md
  - Guides:
      - guides/play.md
      - guides/web-app.md
      - guides/find-losses.md
      - guides/compare-bots.md
      - guides/grade-replies.md
      - guides/review-game.md
      - guides/puzzles.md
      - guides/train.md
      - guides/prove.md
  - Reference:
      - reference/glossary.md
      - reference/api.md
      - reference/timed-search.md
      - reference/command.md
      - reference/boards.md
      - reference/rules.md
      - reference/game.md
      - reference/study-screen.md
      - reference/study.md
      - reference/records.md
      - reference/bots.md
      - reference/own-bot.md
      - reference/audit.md
      - reference/gauge.md
      - reference/matches.md
      - reference/pbrain.md
      - reference/grade.md
      - reference/training.md
      - reference/proofs.md
      - reference/proof-format.md
      - reference/results.md
      - reference/values.md
      - performance.md
      - API reference:
          - tictactoe_rs: api/tictactoe_rs.md
          - tictactoe_rs.bots: api/bots.md
          - tictactoe_rs.batch: api/batch.md
          - tictactoe_rs.gym: api/gym.md
          - tictactoe_rs.pettingzoo: api/pettingzoo.md
          - tictactoe_rs.reference: api/reference.md
  - Internals:
      - Architecture and contributing: internals/architecture.md
      - The exact search: internals/search.md
      - The other rules: internals/other-rules.md
      - The timed player: internals/player.md
      - Proving wins on large boards: internals/hunt.md
      - Platforms: internals/platforms.md
