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
  - pymdownx.highlight:
      pygments_lang_class: true
  - pymdownx.superfences
  - toc:
      permalink: true

exclude_docs: |
  *.py
  __pycache__/

extra:
  polyfills: [theme/iframe-worker.js]
extra_css: [theme/extra.css]
extra_javascript: [theme/copy.js]

plugins:
  - offline # Links and search work when the site is opened from disk.
  - search
  - mkdocstrings:
      handlers:
        python:
          options:
            docstring_style: google
            docstring_options:
              warn_missing_types: false
              warn_unknown_params: false
            extensions: [docs/theme/public_view.py]
            heading_level: 2
            line_length: 80
            members_order: source
            merge_init_into_class: true
            separate_signature: true
            show_bases: false
            show_root_full_path: false
            show_root_heading: true
            show_signature_annotations: true
            show_source: false
            filters: ["!^_"]

validation:
  omitted_files: warn
  absolute_links: warn
  unrecognized_links: warn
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
  - API reference:
      - All names: api.md
      - Running a search: api/searching.md
      - Reading a result: api/results.md
      - Writing a puzzle: api/problems.md
      - Choosing a strategy: api/strategies.md
      - Games: api/games.md
      - Local search: api/local-search.md
      - Constraints: api/constraints.md
      - Writing a strategy: api/own-strategy.md
      - Checking your code: api/checks.md
      - Making it faster: api/speed.md
      - Showing a search: api/showing.md
      - Mixins: api/mixins.md
      - Reading input: api/input.md
      - Errors: api/errors.md
      - The shipped puzzles: api/puzzles.md
  - For contributors:
      - Architecture: architecture.md
