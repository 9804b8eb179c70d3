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
      - Play in the terminal: game.md
      - Choose a bot: bots.md
      - Write your own bot: own-bot.md
      - Find how a bot loses: audit.md
      - Measure a bot past 3x3: gauge.md
      - Play a match: matches.md
      - Grade a file of moves: grade.md
      - Save and open games: records.md
      - Review a game: study.md
      - Analyse a position: study-screen.md
      - Train an agent: training.md
      - Prove a result: proofs.md
  - Reference:
      - Glossary: glossary.md
      - The API in brief: api.md
      - tictactoe_rs: reference/tictactoe_rs.md
      - tictactoe_rs.bots: reference/bots.md
      - tictactoe_rs.batch: reference/batch.md
      - tictactoe_rs.gym: reference/gym.md
      - tictactoe_rs.pettingzoo: reference/pettingzoo.md
      - tictactoe_rs.reference: reference/reference.md
      - The command: command.md
      - Writing a board: boards.md
      - Rules: rules.md
      - The Gomocup engine: pbrain.md
      - Values of empty boards: values.md
      - Performance: performance.md
  - Internals:
      - Architecture and contributing: architecture.md
      - The exact search: search.md
      - The timed player: player.md
      - Proving wins on large boards: hunt.md
