site_name: Parlour
strict: true
validation:
  anchors: warn
markdown_extensions:
  - pymdownx.superfences
nav:
  - index.md
  - first-game.md
  - Guides: [playing.md, hosting.md, teaching.md, bots.md, measuring-trust.md, simultaneous-game.md, your-own-game.md, upgrade.md]
  - Rules: [games/pots.md, games/tanks.md, games/secret-points.md, games/tictactoe.md]
  - Reference: [commands.md, python.md, http.md, scenarios.md, contracts.md, trust.md, performance.md, design.md, contributing.md]
