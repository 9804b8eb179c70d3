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
      - Play in the terminal: reference/game.md
      - Choose a bot: reference/bots.md
      - Write your own bot: reference/own-bot.md
      - Find how a bot loses: reference/audit.md
      - Measure a bot past 3x3: reference/gauge.md
      - Play a match: reference/matches.md
      - Grade a file of moves: reference/grade.md
      - Save and open games: reference/records.md
      - Review a game: reference/study.md
      - Analyse a position: reference/study-screen.md
      - Train an agent: reference/training.md
      - Prove a result: reference/proofs.md
  - Reference:
      - Glossary: reference/glossary.md
      - The API in brief: reference/api.md
      - tictactoe_rs: api/tictactoe_rs.md
      - tictactoe_rs.bots: api/bots.md
      - tictactoe_rs.batch: api/batch.md
      - tictactoe_rs.gym: api/gym.md
      - tictactoe_rs.pettingzoo: api/pettingzoo.md
      - tictactoe_rs.reference: api/reference.md
      - The command: reference/command.md
      - Writing a board: reference/boards.md
      - Rules: reference/rules.md
      - The Gomocup engine: reference/pbrain.md
      - The proof format: reference/proof-format.md
      - Values of empty boards: reference/values.md
      - Performance: performance.md
  - Internals:
      - Architecture and contributing: internals/architecture.md
      - The exact search: internals/search.md
      - The other rules: internals/other-rules.md
      - The timed player: internals/player.md
      - Proving wins on large boards: internals/hunt.md
