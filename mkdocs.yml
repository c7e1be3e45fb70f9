site_name: searchkit
site_description: Write a puzzle once, in plain Python. Run the classic searches on it at native speed.

theme:
  name: material
  font: false
  features: [content.code.copy, navigation.footer, navigation.sections]
  palette:
    - media: "(prefers-color-scheme: light)"
      scheme: default
    - media: "(prefers-color-scheme: dark)"
      scheme: slate

markdown_extensions:
  - admonition
  - attr_list
  - pymdownx.highlight
  - pymdownx.superfences
  - toc:
      permalink: true

plugins:
  - search
  - mkdocstrings:
      handlers:
        python:
          options:
            docstring_style: google
            docstring_options:
              warn_unknown_params: false
            heading_level: 3
            members_order: source
            merge_init_into_class: true
            separate_signature: true
            show_root_full_path: false
            show_root_heading: true
            show_signature_annotations: true
            show_source: false
            filters: ["!^_"]

validation:
  omitted_files: warn
  anchors: warn

nav:
  - Home: index.md
  - Tutorial: tutorial.md
  - Write your own:
      - Your own puzzle: own-puzzle.md
      - Your own game: own-game.md
      - Local search: local-search.md
      - Constraints: constraints.md
      - Dice and more players: general-games.md
      - Your own strategy: own-strategy.md
      - For a course: course.md
      - Checking a problem: checking.md
      - Common mistakes: mistakes.md
      - Coming from another library: coming-from.md
  - Search:
      - Which strategy?: strategies.md
      - Recipes: recipes.md
      - Game search: game-search.md
      - Limits and errors: limits.md
      - Cores, clusters and checkpoints: parallel.md
  - Speed:
      - What compiles: compiling.md
      - Each built-in: built-ins.md
      - Hooks for speed: hooks.md
      - Performance: performance.md
  - Use:
      - The command line: command-line.md
      - The web page: web.md
      - Handing the page out: export.md
      - Mixins: mixins.md
      - Pictures: pictures.md
      - Input files: input.md
  - Puzzles:
      - Maze: puzzles/maze.md
      - Magic square: puzzles/magic-square.md
      - Sliding puzzle: puzzles/sliding-puzzle.md
      - Gomoku: puzzles/gomoku.md
      - Other games: puzzles/games.md
      - Other puzzles: puzzles/more.md
  - Reference:
      - API: api.md
      - Architecture: architecture.md
