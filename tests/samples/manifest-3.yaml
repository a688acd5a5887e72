format: 3
marks: true
seed: 0
layout:
  format: 1
  name: short
  rows:
    - [6, 5, 4, 3, 2, 1]
    - [6, 5, 4, 3, 2, 1]
    - [6, 5, 4, 3, 2, 1]
  bonus: [1, 3, 6, 10, 15, 21]
  rerolls: 2
sheets:
  - id: A
    player: Ana
    rows:
      - [yellow, blue, white, red, green, black]
      - [blue, red, green, black, yellow, white]
      - [red, black, yellow, white, blue, green]
  - id: B
    player: Jürgen
    rows:
      - [blue, white, green, yellow, black, red]
      - [white, yellow, black, red, blue, green]
      - [yellow, red, blue, green, white, black]
# Made by sheetgen generate, which replaces it unless it is edited. 90b46291
