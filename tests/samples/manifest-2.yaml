format: 2
title: "5b"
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
    round: 1
    table: 1
    rows:
      - [yellow, blue, white, red, green, black]
      - [blue, red, green, black, yellow, white]
      - [red, black, yellow, white, blue, green]
  - id: B
    player: Ben
    round: 1
    table: 1
    rows:
      - [blue, white, green, yellow, black, red]
      - [white, yellow, black, red, blue, green]
      - [yellow, red, blue, green, white, black]
  - id: C
    player: Cem
    round: 1
    table: 2
    rows:
      - [yellow, blue, red, green, black, white]
      - [blue, green, black, white, yellow, red]
      - [green, white, yellow, red, blue, black]
  - id: D
    player: Dora
    round: 1
    table: 2
    rows:
      - [blue, red, black, yellow, white, green]
      - [red, yellow, white, green, blue, black]
      - [yellow, green, blue, black, red, white]
  - id: E
    player: Ben
    round: 2
    table: 1
    rows:
      - [yellow, blue, green, black, white, red]
      - [blue, black, white, red, yellow, green]
      - [black, red, yellow, green, blue, white]
  - id: F
    player: Cem
    round: 2
    table: 1
    rows:
      - [blue, green, white, yellow, red, black]
      - [green, yellow, red, black, blue, white]
      - [yellow, black, blue, white, green, red]
  - id: G
    player: Ana
    round: 2
    table: 2
    rows:
      - [yellow, blue, black, white, red, green]
      - [blue, white, red, green, yellow, black]
      - [white, green, yellow, black, blue, red]
  - id: H
    player: Dora
    round: 2
    table: 2
    rows:
      - [blue, black, red, yellow, green, white]
      - [black, yellow, green, white, blue, red]
      - [yellow, white, blue, red, black, green]
# Made by sheetgen generate, which replaces it unless it is edited. 357b052c
